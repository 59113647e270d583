#include "worldc/validator/script/api.h"

#include <algorithm>
#include <array>
#include <unordered_map>

#include <fmt/core.h>

#include "worldc/format/support/text.h"

namespace worldc::script {
namespace {

#include "world_api.inc"

TypeId idOf(const ApiType& type) { return static_cast<TypeId>(&type - kTypes.data()); }

/// The order of a type's members, in which the first letter has no case.
bool sortsBefore(std::string_view a, std::string_view b) {
  return std::pair(lowerLetter(a.front()), a.substr(1)) <
         std::pair(lowerLetter(b.front()), b.substr(1));
}

/// The type, its bases and, for `Subtype`, the types that extend it.
template <class Visit>
void forEachTypeOf(ValueType value, Visit visit) {
  for (std::optional id = value.type; id; id = apiType(*id).base) {
    visit(apiType(*id));
  }
  if (value.category == Category::Subtype) {
    for (const ApiType& type : kTypes) {
      if (type.base == value.type) {
        visit(type);
      }
    }
  }
}

bool isOffered(const ApiMember& member, ValueType receiver) {
  return member.kind != MemberKind::Constructor &&
         (member.isStatic || receiver.category != Category::Type);
}

const std::unordered_map<std::string_view, Members>& methodsByName() {
  static const auto methods = [] {
    std::unordered_map<std::string_view, Members> byName;
    for (const ApiMember& member : kMembers) {
      if (member.kind == MemberKind::Method) {
        byName[member.name].push_back(&member);
      }
    }
    return byName;
  }();
  return methods;
}

}  // namespace

std::span<const ApiType> apiTypes() { return kTypes; }

const ApiType& apiType(TypeId id) { return kTypes[static_cast<std::size_t>(id)]; }

std::optional<TypeId> findGlobalType(std::string_view name) {
  const auto* found = std::ranges::lower_bound(kTypes, name, {}, &ApiType::name);
  return found != kTypes.end() && found->name == name && found->isGlobal
             ? std::optional(idOf(*found))
             : std::nullopt;
}

bool isOrExtends(TypeId derived, TypeId base) {
  const std::optional<TypeId> parent = apiType(derived).base;
  return derived == base || (parent && isOrExtends(*parent, base));
}

Members findMembers(ValueType receiver, std::string_view name) {
  Members found;
  forEachTypeOf(receiver, [&](const ApiType& type) {
    for (const ApiMember& member :
         std::ranges::equal_range(type.members, name, sortsBefore, &ApiMember::name)) {
      const bool needsExactName =
          type.kind == TypeKind::Object || member.result.category == Category::Type;
      if (isOffered(member, receiver) && (!needsExactName || member.name == name)) {
        found.push_back(&member);
      }
    }
  });
  return found;
}

Members findConstructors(TypeId type) {
  Members found;
  for (const ApiMember& member : apiType(type).members) {
    if (member.kind == MemberKind::Constructor) {
      found.push_back(&member);
    }
  }
  return found;
}

std::span<const ApiMember* const> findMethodsOfAnyType(std::string_view name) {
  const auto found = methodsByName().find(name);
  return found == methodsByName().end() ? std::span<const ApiMember* const>() : found->second;
}

bool mayTakeCode(std::string_view method) {
  static const auto names = [] {
    std::vector<std::string_view> found;
    for (const ApiMember& member : kMembers) {
      if (std::ranges::any_of(member.parameters, isCode, &ApiParameter::role)) {
        found.push_back(member.name);
      }
    }
    std::ranges::sort(found, sortsBefore);
    return found;
  }();
  return std::ranges::binary_search(names, method, sortsBefore);
}

std::vector<std::string_view> memberNamesOf(ValueType receiver) {
  std::vector<std::string_view> names;
  const auto addNames = [&](const ApiType& type) {
    for (const ApiMember& member : type.members) {
      if (receiver.isOfApi() ? isOffered(member, receiver)
                             : member.kind == MemberKind::Method && !member.isStatic) {
        names.push_back(member.name);
      }
    }
  };
  if (receiver.isOfApi()) {
    forEachTypeOf(receiver, addNames);
  } else {
    std::ranges::for_each(kTypes, addNames);
  }
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  return names;
}

std::string signatureOf(std::string_view name, const ApiMember& overload) {
  std::string signature = fmt::format("{}(", name);
  for (std::size_t i = 0; i < overload.parameters.size(); ++i) {
    const std::string_view parameter = overload.parameters[i].name;
    signature += i == 0 ? "" : ", ";
    signature += i < overload.least ? std::string(parameter) : fmt::format("[{}]", parameter);
  }
  return signature + ')';
}

}  // namespace worldc::script
