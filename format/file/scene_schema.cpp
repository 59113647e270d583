#include "worldc/format/file/scene_schema.h"

#include <string>
#include <utility>

#include <kj/debug.h>

namespace worldc {
namespace {

std::uint16_t inlineBitsOf(capnp::Type type) {
  using capnp::schema::Type;
  switch (type.which()) {
    case Type::BOOL: return 1;
    case Type::ENUM: return 16;
    case Type::INT32:
    case Type::UINT32:
    case Type::FLOAT32: return 32;
    case Type::UINT64:
    case Type::FLOAT64: return 64;
    default: return 0;
  }
}

}  // namespace

StoredStruct::StoredStruct(capnp::StructSchema type)
    : schema(type), unionOffset(type.getProto().getStruct().getDiscriminantOffset()) {}

std::vector<StoredField> storedFieldsNamed(capnp::StructSchema schema,
                                           std::span<const std::string_view> names) {
  KJ_ASSERT(schema.getFields().size() == names.size(), "the model and world.capnp disagree",
            schema.getShortDisplayName());
  std::vector<StoredField> fields;
  std::uint32_t lastPointer = 0;
  for (const std::string_view name : names) {
    const capnp::StructSchema::Field field = schema.getFieldByName(std::string(name).c_str());
    const auto slot = field.getProto().getSlot();
    KJ_ASSERT(!slot.getHadExplicitDefault(), "a default would change the stored bits");
    const capnp::Type type = field.getType();
    const capnp::Type item = type.isList() ? type.asList().getElementType() : type;
    fields.push_back({slot.getOffset(), inlineBitsOf(type), field.getProto().getDiscriminantValue(),
                      item.isStruct() ? StoredStruct(item.asStruct()) : StoredStruct()});
    if (fields.back().bits == 0 && !type.isVoid()) {
      KJ_ASSERT(slot.getOffset() >= std::exchange(lastPointer, slot.getOffset()),
                "canonical form needs a record's pointers in the order of world.capnp",
                field.getProto().getName());
    }
  }
  return fields;
}

}  // namespace worldc
