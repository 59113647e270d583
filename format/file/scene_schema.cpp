#include "worldc/format/file/scene_schema.h"

#include <string>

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
    : schema(type),
      dataWords(type.getProto().getStruct().getDataWordCount()),
      pointerCount(type.getProto().getStruct().getPointerCount()),
      unionOffset(type.getProto().getStruct().getDiscriminantOffset()) {}

std::vector<StoredField> storedFieldsNamed(capnp::StructSchema schema,
                                           std::span<const std::string_view> names) {
  KJ_ASSERT(schema.getFields().size() == names.size(), "the model and world.capnp disagree",
            schema.getShortDisplayName());
  std::vector<StoredField> fields;
  for (const std::string_view name : names) {
    const capnp::StructSchema::Field field = schema.getFieldByName(std::string(name).c_str());
    const auto slot = field.getProto().getSlot();
    KJ_ASSERT(!slot.getHadExplicitDefault(), "a default would change the stored bits");
    const capnp::Type type = field.getType();
    const capnp::Type item = type.isList() ? type.asList().getElementType() : type;
    fields.push_back({slot.getOffset(), inlineBitsOf(type), field.getProto().getDiscriminantValue(),
                      item.isStruct() ? StoredStruct(item.asStruct()) : StoredStruct()});
  }
  return fields;
}

}  // namespace worldc
