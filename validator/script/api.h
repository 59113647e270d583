#pragma once

// WebVerse's World API, as world_api.txt describes it.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace worldc::script {

enum class TypeId : std::uint8_t {};

enum class Category : std::uint8_t {
  Unknown,
  Null,  ///< Or `undefined`.
  Boolean,
  Number,
  String,
  Array,
  Function,
  Object,    ///< One that a script made, and that inherits nothing built in.
  Instance,  ///< This and the rest are of a type of the API.
  Subtype,   ///< An instance of the type, or of any that extends it.
  Type,
};

/// What is evident about a value without running anything.
struct ValueType {
  Category category = Category::Unknown;
  TypeId type{};

  bool isOfApi() const { return category >= Category::Instance; }
  bool operator==(const ValueType&) const = default;
};

/// What the player does with an argument. The head of world_api.txt explains each.
enum class Role : std::uint8_t {
  None,
  Code,
  RepeatedCode,
  EventCode,
  Script,
  Callee,
  FunctionName,
  Function,
  Resource,
  AbsoluteUrl,
  Json,
  Tag,
  Id,
  Guid,
};

constexpr bool isCode(Role role) { return role >= Role::Code && role <= Role::Callee; }

struct ApiParameter {
  std::string_view name;
  ValueType type;
  Role role;
};

enum class MemberKind : std::uint8_t { Property, ReadOnlyProperty, Method, Constructor };

inline constexpr std::uint8_t kAnyCount = 255;

/// A property, or one overload of a method.
struct ApiMember {
  std::string_view name;  ///< `new` for a constructor.
  std::span<const ApiParameter> parameters;
  ValueType result;
  MemberKind kind;
  Role role;  ///< Of what is assigned to a property.
  bool isStatic;
  std::uint8_t least;
  std::uint8_t most;

  bool isCallable() const { return kind >= MemberKind::Method; }
  bool takes(std::size_t count) const {
    return count >= least && (count <= most || most == kAnyCount);
  }
};

enum class TypeKind : std::uint8_t { Class, Enum, Object };

struct ApiType {
  std::string_view name;
  std::span<const ApiMember> members;  ///< Without those that it inherits.
  std::optional<TypeId> base;
  TypeKind kind;
  bool isGlobal;
};

using Members = std::vector<const ApiMember*>;

std::span<const ApiType> apiTypes();
const ApiType& apiType(TypeId id);
std::optional<TypeId> findGlobalType(std::string_view name);
bool isOrExtends(TypeId derived, TypeId base);

/// What the name reaches on such a value, inherited overloads included.
Members findMembers(ValueType receiver, std::string_view name);
Members findConstructors(TypeId type);
/// The methods of exactly that name, on any type.
std::span<const ApiMember* const> findMethodsOfAnyType(std::string_view name);
/// Whether a method of that name takes code, on any type.
bool mayTakeCode(std::string_view method);

/// Of any type's methods, for a receiver that is not of the API.
std::vector<std::string_view> memberNamesOf(ValueType receiver);

/// `SetPosition(position, local, [synchronizeChange])`
std::string signatureOf(std::string_view name, const ApiMember& overload);

}  // namespace worldc::script
