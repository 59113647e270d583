#include "worldc/format/file/columnar_scene.h"

#include <mutex>
#include <utility>

#include "worldc/format/file/entity_columns.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/file/stored_assets.h"
#include "worldc/format/model/drawing.h"
#include "worldc/format/support/parallel.h"

namespace worldc {
namespace {

/// The parts of a world that do not grow with its entities, which are read at once.
struct Preamble {
  Handedness handedness = Handedness::Left;
  Metadata metadata;
  Environment environment;
  std::vector<Extra> extras;
  std::vector<EmbeddedFile> files;
  WORLDC_RECORD(Preamble, handedness, metadata, environment, extras, files)
};

static_assert(kFieldNames<World>.size() == kFieldNames<Preamble>.size() + 2 &&
                  kFieldNames<Library>.size() == 4,
              "a new field of the world needs columns");

constexpr std::string_view kLibrary = "library";
constexpr std::string_view kFields = "library.fields";
constexpr std::string_view kMaterials = "library.materials";
constexpr std::string_view kArrays = "arrays";

template <class T>
T readOnlyRow(std::string_view name, ColumnIndexer& indexer) {
  return readRow<T>(indexRows<T>(name, 1, indexer), 0);
}

std::vector<Array> locateOuterArrays(ColumnIndexer& indexer, const ArrayLocator& locate) {
  return locate(readOnlyRow<std::vector<ArrayInfo>>(kArrays, indexer));
}

class ColumnView final : public WorldView {
 public:
  ColumnView(std::vector<std::byte> message, const ArrayLocator& locate, const Limits& limits)
      : message_(std::move(message)), indexer_(message_, limits.worldBytes) {
    arrays_ = locateOuterArrays(indexer_, locate);
    indexer_.arrays = arrays_;
    preamble_ = readOnlyRow<Preamble>("", indexer_);
    checkFiles(preamble_.files);
    entities_.emplace(indexer_, limits, [this] { return std::span(world().entities); });
    fields_ = indexRows<std::vector<Field>>(kFields, 1, indexer_);
    materials_ = readOnlyRow<std::vector<Material>>(kMaterials, indexer_);
    assets_ = readOnlyRow<StoredAssets>(kLibrary, indexer_);
    checkLibrary(limits);
  }

  std::uint64_t expandedBytes() const { return indexer_.charged(); }

  const EntityTable& entities() const override { return *entities_; }

  const World& withoutEntities() const override {
    std::call_once(buildingRest_, [this] { rest_ = buildWithoutEntities(); });
    return rest_;
  }

  const World& world() const override {
    std::call_once(building_, [this] {
      world_ = buildWithoutEntities();
      world_.entities = entities_->readAll();
    });
    return world_;
  }

  World takeWorld() && override {
    world();
    return std::move(world_);
  }

 private:
  template <class Item>
  void checkReferences(std::size_t count) {
    demand(indexer_.highestReference(typeid(Ref<Item>)) <= count,
           "it refers to something that its library does not hold");
  }

  void checkLibrary(const Limits& limits) {
    const std::size_t fieldCount = fields_.listStart(1);
    checkReferences<Field>(fieldCount);
    checkReferences<Material>(materials_.size());
    checkReferences<Asset>(assets_.assets.size());
    for (std::size_t row = 0; row < fieldCount; ++row) {
      checkField(readRow<Field>(fields_.children.front(), row));
    }
    const std::vector<std::uint64_t> partCounts =
        checkNesting(checkAssets(assets_, [this](std::uint64_t bytes) { indexer_.charge(bytes); }));
    std::uint64_t drawn = 0;
    for (const Ref<Asset> asset : entities_->drawnAssets()) {
      drawn = addCounts(drawn, partCounts[asset.offset()]);
    }
    checkDrawnCount(drawn, limits);
  }

  World buildWithoutEntities() const {
    World world{.handedness = preamble_.handedness,
                .metadata = preamble_.metadata,
                .environment = preamble_.environment,
                .extras = preamble_.extras,
                .library = {readRow<std::vector<Field>>(fields_, 0), materials_},
                .files = preamble_.files};
    expandAssets(assets_, world.library);
    return world;
  }

  std::vector<std::byte> message_;
  ColumnIndexer indexer_;
  std::vector<Array> arrays_;
  Preamble preamble_;
  std::optional<EntityColumns> entities_;
  ColumnTree fields_;
  std::vector<Material> materials_;
  StoredAssets assets_;
  mutable std::once_flag buildingRest_;
  mutable World rest_;
  mutable std::once_flag building_;
  mutable World world_;
};

/// The columns cannot even express these faults.
void requireStorable(const World& world) {
  try {
    checkDocumentOrder(world.entities);
    checkPartReferences(world.library);
  } catch (const Damage& damage) {
    throw Failure(std::string("cannot store the world: ") + damage.what());
  }
}

}  // namespace

ColumnarScene encodeColumns(const World& world, unsigned threads) {
  requireStorable(world);
  const Preamble preamble{world.handedness, world.metadata, world.environment, world.extras,
                          world.files};
  OuterArrays arrays;
  OuterArrays noArrays;  // Parts and assets hold none, so their thread numbers none.
  StoredAssets assets;
  std::array<ColumnBuffer, 2> buffers;
  parallelFor(buffers.size(), world.library.assets.empty() ? 1 : threads, [&](std::size_t task) {
    if (task == 0) {
      const ColumnOutput output{buffers[0], arrays};
      writeEntities(world.entities, output.child(0, ""));
      writeRow(world.library.fields, output.child(1, kFields));
      writeRow(world.library.materials, output.child(2, kMaterials));
      writeRow(preamble, output.child(3, ""));
    } else {
      assets = storeAssets(world.library);
      writeRow(assets, ColumnOutput{buffers[1], noArrays}.child(0, kLibrary));
    }
  });
  std::vector<ArrayInfo> infos;
  for (const Array& array : arrays.all()) {
    infos.push_back({array.scalar(), array.size(), array.digest()});
  }
  writeRow(infos, ColumnOutput{buffers[1], noArrays}.child(1, kArrays));

  ColumnWriter writer;
  for (ColumnBuffer& buffer : buffers) {
    std::move(buffer).write("", writer);
  }
  return {writer.finish(), arrays.all()};
}

OpenedColumns openColumns(std::vector<std::byte> message, const ArrayLocator& locate,
                          const Limits& limits) {
  auto view = std::make_unique<ColumnView>(std::move(message), locate, limits);
  const std::uint64_t expandedBytes = view->expandedBytes();
  return {std::move(view), expandedBytes};
}

}  // namespace worldc
