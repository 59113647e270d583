# The scene of a world file; worldc-world(5) specifies the container around it.
#
# Fields are only ever added, and none has a default: an absent field is zero, empty or null, so
# a world that does not use a new field keeps its content hash. Names match format/model/, where
# each is explained. Lengths are metres, and +Y is up.

@0xb53abd379821db3a;

using Cxx = import "/capnp/c++.capnp";
$Cxx.namespace("worldc::stored");

# The root of format 2, which stores the struct World below as columns.
struct ColumnarScene {
  names @0 :Text;  # Of each column, and then a line feed.
  columns @1 :List(Column);
  planes @2 :List(UInt64);  # As bytes: the planes of each column in turn, and then zeros.
}

struct Column {
  rows @0 :UInt32;
  width @1 :UInt8;  # The number of planes, each of which has one byte for each row.
  places @2 :UInt8;  # Decimal places, if it holds the digits of floating-point numbers.
  base @3 :Int64;  # Added to every row.
}

# The root of format 1.
struct Scene {
  world @0 :World;
  arrays @1 :List(ArrayInfo);  # Each distinct array once, in order of first use.
}

struct World {
  handedness @0 :Handedness;
  metadata @1 :Metadata;
  environment @2 :Environment;
  entities @3 :List(Entity);  # Each is followed at once by all of its descendants.
  extras @4 :List(Extra);
  library @5 :Library;
  files @6 :List(EmbeddedFile);  # In order of name.
}

struct EmbeddedFile {
  name @0 :Text;  # A Url without its query and fragment, percent-decoded.
  content @1 :ArrayNumber;  # Bytes.
}

enum Handedness { left @0; right @1; }

# Values

using Color = UInt32;  # 0xRRGGBBAA
using Url = Text;  # Absolute, or relative to the folder of the world's source.
using EntityIndex = UInt32;  # Into World.entities; 0xffffffff is none.
using ArrayNumber = UInt32;  # Into Scene.arrays, from 1; 0 is an empty array.

struct ArrayInfo {
  scalar @0 :Scalar;
  size @1 :UInt64;  # In scalars.
  digest @2 :Data;  # XXH3-128 of the little-endian values, if they lie in a section.
  values @3 :Data;  # The values themselves, if they take at most 64 bytes.
}

enum Scalar { float32 @0; int32 @1; byte @2; }

struct Extra {
  path @0 :Text;
  value @1 :Text;
}

struct Vec2 { x @0 :Float64; y @1 :Float64; }

struct Vec3 { x @0 :Float64; y @1 :Float64; z @2 :Float64; }

struct Quat { x @0 :Float64; y @1 :Float64; z @2 :Float64; w @3 :Float64; }

# A null pointer to one of these means that no value was authored.
struct MaybeBool { value @0 :Bool; }
struct MaybeFloat32 { value @0 :Float32; }
struct MaybeUInt32 { value @0 :UInt32; }
struct MaybeColor { value @0 :Color; }
struct MaybeHorizontalAlignment { value @0 :HorizontalAlignment; }
struct MaybeVerticalAlignment { value @0 :VerticalAlignment; }
struct MaybeTextWrap { value @0 :TextWrap; }
struct MaybeVrPointer { value @0 :VrPointer; }
struct MaybeTurnLocomotion { value @0 :TurnLocomotion; }
struct MaybeSynchronizationProtocol { value @0 :SynchronizationProtocol; }
struct MaybeRealityMode { value @0 :RealityMode; }

# Metadata

struct Metadata {
  title @0 :Text;
  mode @1 :MaybeRealityMode;
  capabilities @2 :List(Text);
  scripts @3 :List(Script);
  inputEvents @4 :List(InputEvent);
  controlFlags @5 :ControlFlags;
  synchronizationServices @6 :List(SynchronizationService);
}

enum RealityMode { vr @0; ar @1; hybrid @2; }

struct Script {
  url @0 :Url;
  code @1 :Text;
}

struct InputEvent {
  input @0 :Text;
  event @1 :Text;
}

struct ControlFlags {
  leftVrPointer @0 :MaybeVrPointer;
  rightVrPointer @1 :MaybeVrPointer;
  leftVrPoker @2 :MaybeBool;
  rightVrPoker @3 :MaybeBool;
  leftHandInteraction @4 :MaybeBool;
  rightHandInteraction @5 :MaybeBool;
  turnLocomotion @6 :MaybeTurnLocomotion;
  joystickMotion @7 :MaybeBool;
  leftGrabMove @8 :MaybeBool;
  rightGrabMove @9 :MaybeBool;
  twoHandedGrabMove @10 :MaybeBool;
  gravityEnabled @11 :MaybeBool;
  wasdMotionEnabled @12 :MaybeBool;
  mouseLookEnabled @13 :MaybeBool;
  jumpEnabled @14 :MaybeBool;
  movementSpeed @15 :MaybeFloat32;
  lookSpeed @16 :MaybeFloat32;
  avatarEntity @17 :Text;
  rigOffset @18 :Vec3;  # May be null.
}

enum VrPointer { none @0; teleport @1; ui @2; }

enum TurnLocomotion { none @0; smooth @1; snap @2; }

struct SynchronizationService {
  type @0 :MaybeSynchronizationProtocol;
  address @1 :Text;
  id @2 :Text;
  session @3 :Text;
  tag @4 :Text;
}

enum SynchronizationProtocol { vss @0; wsync @1; }

# Environment

struct Environment {
  background @0 :Background;  # May be null.
  fog @1 :Fog;  # May be null.
}

struct Background {
  union {
    color @0 :PlainBackground;
    panorama @1 :Panorama;
    proceduralSky @2 :ProceduralSky;
  }
}

struct PlainBackground { color @0 :Color; }

struct Panorama { image @0 :Url; }

struct ProceduralSky {
  sunEntityTag @0 :Text;
  dayNightCycleEnabled @1 :Bool;
  groundEnabled @2 :Bool;
  groundColor @3 :Color;
  groundHeight @4 :Float32;
  groundFadeAmount @5 :Float32;
  horizonSkyBlend @6 :Float32;
  dayHorizonColor @7 :Color;
  daySkyColor @8 :Color;
  nightHorizonColor @9 :Color;
  nightSkyColor @10 :Color;
  horizonSaturationAmount @11 :Float32;
  horizonSaturationFalloff @12 :Float32;
  sunEnabled @13 :Bool;
  sunDiameter @14 :Float32;
  sunHorizonColor @15 :Color;
  sunZenithColor @16 :Color;
  sunSkyLightingEnabled @17 :Bool;
  skyLightingFalloffAmount @18 :Float32;
  skyLightingFalloffIntensity @19 :Float32;
  sunsetIntensity @20 :Float32;
  sunsetRadialFalloff @21 :Float32;
  sunsetHorizontalFalloff @22 :Float32;
  sunsetVerticalFalloff @23 :Float32;
  moonEnabled @24 :Bool;
  moonDiameter @25 :Float32;
  moonColor @26 :Color;
  moonFalloffAmount @27 :Float32;
  starsEnabled @28 :Bool;
  starsBrightness @29 :Float32;
  starsDaytimeBrightness @30 :Float32;
  starsHorizonFalloff @31 :Float32;
  starsSaturation @32 :Float32;
  proceduralStarsEnabled @33 :Bool;
  proceduralStarsSharpness @34 :Float32;
  proceduralStarsAmount @35 :Float32;
  starsTextureEnabled @36 :Bool;
  starTextureUri @37 :Url;
  starTint @38 :Color;
  starScale @39 :Float32;
  starRotationSpeed @40 :Float32;
  cloudsEnabled @41 :Bool;
  cloudsTextureUri @42 :Url;
  cloudsScaleX @43 :Float32;
  cloudsScaleY @44 :Float32;
  cloudsSpeedX @45 :Float32;
  cloudsSpeedY @46 :Float32;
  cloudiness @47 :Float32;
  cloudsOpacity @48 :Float32;
  cloudsSharpness @49 :Float32;
  cloudsShadingIntensity @50 :Float32;
  cloudsZenithFalloff @51 :Float32;
  cloudsIterations @52 :Int32;
  cloudsGain @53 :Float32;
  cloudsLacunarity @54 :Int32;
  cloudsDayColor @55 :Color;
  cloudsNightColor @56 :Color;
}

struct Fog {
  enabled @0 :Bool;
  color @1 :Color;
  density @2 :Float32;
}

# Entities

struct Entity {
  name @0 :Text;
  id @1 :Data;  # The 16 bytes of a UUID.
  idDerived @2 :Bool;
  parent @3 :EntityIndex;
  transform @4 :Transform;  # Relative to the parent.
  kind @5 :Kind;
  onLoadEvent @6 :Text;
  synchronizer @7 :Text;
  anchor @8 :Anchor;
  placementSockets @9 :List(PlacementSocket);
  behaviours @10 :List(Behaviour);
  extras @11 :List(Extra);
  hidden @12 :Bool;
}

enum Anchor { none @0; floor @1; wall @2; table @3; }

struct PlacementSocket {
  position @0 :Vec3;
  rotation @1 :Quat;
  connectingOffset @2 :Vec3;
}

struct Transform {
  union {
    scale @0 :Pose;
    size @1 :SizedPose;
    canvas @2 :CanvasRectangle;
    matrix @3 :Matrix;
  }
}

struct Pose {
  position @0 :Vec3;
  rotation @1 :Quat;
  scale @2 :Vec3;
}

struct SizedPose {
  position @0 :Vec3;
  rotation @1 :Quat;
  size @2 :Vec3;
}

struct CanvasRectangle {
  position @0 :Vec2;
  size @1 :Vec2;
  alignHorizontal @2 :MaybeHorizontalAlignment;
  alignVertical @3 :MaybeVerticalAlignment;
  stretchToParent @4 :Bool;
}

struct Matrix {
  values @0 :List(Float64);  # 16, column-major.
}

# Kinds

struct Kind {
  union {
    container @0 :Void;
    light @1 :Void;
    voxel @2 :Void;
    mesh @3 :Mesh;
    primitive @4 :Primitive;
    character @5 :Character;
    automobile @6 :Automobile;
    airplane @7 :Airplane;
    audio @8 :Audio;
    water @9 :Water;
    waterblocker @10 :Void;
    terrain @11 :Terrain;
    canvas @12 :Void;
    text @13 :CanvasText;
    button @14 :Button;
    input @15 :Void;
    image @16 :Image;
    html @17 :Html;
    group @18 :Void;
    inlineMesh @19 :InlineMesh;
    model @20 :Model;
    sceneLight @21 :SceneLight;
    view @22 :View;
  }
}

struct MeshFiles {
  main @0 :Url;
  resources @1 :List(Url);
  baked @2 :AssetUse;
  extent @3 :Vec3;  # May be null.
  triangles @4 :UInt64;
}

struct Mesh { mesh @0 :MeshFiles; }

struct Primitive {
  shape @0 :Shape;
  color @1 :MaybeColor;
}

enum Shape {
  cubemesh @0;
  spheremesh @1;
  capsulemesh @2;
  cylindermesh @3;
  planemesh @4;
  torusmesh @5;
  conemesh @6;
  rectangularpyramidmesh @7;
  tetrahedronmesh @8;
  prismmesh @9;
  archmesh @10;
}

struct Character {
  mesh @0 :MeshFiles;
  meshOffset @1 :Vec3;
  meshRotation @2 :Quat;
  labelOffset @3 :Vec3;
}

struct Automobile {
  mesh @0 :MeshFiles;
  wheels @1 :List(Wheel);
  mass @2 :Float32;
  type @3 :Text;
}

struct Wheel {
  submesh @0 :Text;
  radius @1 :Float32;
}

struct Airplane {
  mesh @0 :MeshFiles;
  mass @1 :Float32;
}

struct Audio {
  audioFile @0 :Url;
  autoPlay @1 :Bool;
  loop @2 :Bool;
  priority @3 :Int32;
  volume @4 :Float32;
  pitch @5 :Float32;
  stereoPan @6 :Float32;
}

struct Water {
  shallowColor @0 :MaybeColor;
  deepColor @1 :MaybeColor;
  specularColor @2 :MaybeColor;
  scatteringColor @3 :MaybeColor;
  deepStart @4 :Float32;
  deepEnd @5 :Float32;
  distortion @6 :Float32;
  smoothness @7 :Float32;
  numWaves @8 :Float32;
  waveAmplitude @9 :Float32;
  waveSteepness @10 :Float32;
  waveSpeed @11 :Float32;
  waveLength @12 :Float32;
  waveScale @13 :Float32;
  waveIntensity @14 :Float32;
}

struct Terrain {
  length @0 :Float64;  # Along X.
  width @1 :Float64;  # Along Z.
  height @2 :Float64;
  type @3 :TerrainType;
  heights @4 :Grid;
  layers @5 :List(TerrainLayer);
}

enum TerrainType { heightmap @0; hybrid @1; voxel @2; }

struct Grid {
  rows @0 :UInt32;  # Along +Z.
  columns @1 :UInt32;  # Along +X.
  values @2 :ArrayNumber;  # Float32, row after row.
}

struct TerrainLayer {
  diffuseTexture @0 :Url;
  normalTexture @1 :Url;
  maskTexture @2 :Url;
  specular @3 :Color;
  metallic @4 :Float32;
  smoothness @5 :Float32;
  weights @6 :Grid;
}

struct CanvasText {
  text @0 :Text;
  fontSize @1 :Float32;
  font @2 :Text;
  color @3 :MaybeColor;
  bold @4 :Bool;
  italic @5 :Bool;
  underline @6 :Bool;
  strikethrough @7 :Bool;
  textAlignHorizontal @8 :MaybeHorizontalAlignment;
  textAlignVertical @9 :MaybeVerticalAlignment;
  textWrap @10 :MaybeTextWrap;
}

enum HorizontalAlignment { left @0; center @1; right @2; }

enum VerticalAlignment { top @0; center @1; bottom @2; }

enum TextWrap { wrap @0; noWrap @1; }

struct Button {
  onClickEvent @0 :Text;
  color @1 :MaybeColor;
}

struct Image { imageFile @0 :Url; }

struct Html {
  url @0 :Url;
  onMessage @1 :Text;
}

struct InlineMesh { draws @0 :AssetUse; }

struct Model { draws @0 :AssetUse; }

struct SceneLight {
  model @0 :LightModel;
  global @1 :Bool;
  intensityScale @2 :Float32;
  fields @3 :Fields;
}

enum LightModel { directional @0; point @1; spot @2; }

struct View {
  model @0 :ViewModel;
  active @1 :Bool;
  fields @2 :Fields;
}

enum ViewModel { perspective @0; projective @1; }

# The library

using Ref = UInt32;  # Into the Library's list of that kind, from 1; 0 is none.

struct Library {
  fields @0 :List(Field);
  materials @1 :List(Material);
  parts @2 :List(Part);
  assets @3 :List(Asset);
}

struct Field {
  name @0 :Text;
  type @1 :FieldType;
  frames @2 :List(Frame);  # At least one, by rising key.
}

enum FieldType {
  float @0; float2 @1; float3 @2; float4 @3; float3x3 @4; float4x4 @5; int @6; int4 @7;
  bool @8; byte @9; ubyte @10; string @11; texture @12;
}

struct Frame {
  key @0 :Float32;
  values @1 :ArrayNumber;
  strings @2 :List(Text);
  texture @3 :Texture;  # May be null.
}

struct Texture {
  source @0 :Url;
  video @1 :Playback;  # Null for a still image.
  wrapS @2 :TextureWrap;
  wrapT @3 :TextureWrap;
  minFilter @4 :TextureFilter;
  magFilter @5 :TextureFilter;
  anisotropy @6 :Float32;
}

struct Playback { autoplay @0 :Bool; loop @1 :Bool; muted @2 :Bool; }

enum TextureWrap { clamp @0; repeat @1; border @2; }

enum TextureFilter {
  nearest @0; linear @1; nearestMipmapNearest @2; linearMipmapNearest @3; nearestMipmapLinear @4;
  linearMipmapLinear @5;
}

struct Fields {
  items @0 :List(Ref);  # Fields, in order of name.
  unresolved @1 :List(Text);
}

struct Material {
  name @0 :Text;
  model @1 :Text;
  fields @2 :Fields;
}

struct Part {
  name @0 :Text;
  type @1 :PrimitiveType;
  fields @2 :Fields;
  material @3 :Ref;
  matrix @4 :Matrix;  # Null is the identity.
  hidden @5 :Bool;
}

enum PrimitiveType { triangles @0; tristrips @1; lines @2; linestrips @3; points @4; }

struct Asset {
  name @0 :Text;
  matrix @1 :Matrix;  # Null is the identity.
  parts @2 :List(Ref);
  children @3 :List(AssetUse);  # Each comes earlier in the library, and holds some part.
  unresolved @4 :Text;
}

struct AssetUse { asset @0 :Ref; material @1 :Ref; }

# Behaviours

struct Behaviour {
  union {
    falling @0 :Falling;
    patrol @1 :Patrol;
    follow @2 :Follow;
    dualAnchor @3 :DualAnchor;
    tripleAnchor @4 :TripleAnchor;
    spawn @5 :Spawn;
    template @6 :Void;
    lifetime @7 :Lifetime;
  }
}

struct Falling {
  speed @0 :Float64;
  acceleration @1 :Float64;
  floor @2 :Floor;
}

struct Floor {
  terrain @0 :Bool;
  height @1 :Float64;
}

enum Footing { none @0; terrain @1; }

struct Patrol {
  route @0 :List(Vec3);
  speed @1 :Float64;
  ground @2 :Footing;
}

struct Follow {
  target @0 :EntityIndex;
  minDistance @1 :Float64;
  maxDistance @2 :Float64;
  ground @3 :Footing;
}

struct Fit {
  min @0 :Vec3;
  max @1 :Vec3;
}

struct DualAnchor {
  bottom @0 :EntityIndex;
  top @1 :EntityIndex;
  fit @2 :Fit;  # May be null.
}

struct TripleAnchor {
  topLeft @0 :EntityIndex;
  topRight @1 :EntityIndex;
  bottomRight @2 :EntityIndex;
  fit @3 :Fit;  # May be null.
}

struct Spawn {
  original @0 :EntityIndex;  # The template to copy.
  minInterval @1 :Float64;
  maxInterval @2 :Float64;
  extentMin @3 :Vec3;
  extentMax @4 :Vec3;
  lockRotation @5 :Axes;
  limit @6 :MaybeUInt32;
}

struct Axes { x @0 :Bool; y @1 :Bool; z @2 :Bool; }

struct Lifetime { seconds @0 :Float64; }
