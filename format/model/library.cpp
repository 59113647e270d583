#include "worldc/format/model/library.h"

namespace worldc {

const Field* Library::find(const Fields& among, std::string_view name) const {
  for (const Ref<Field> ref : among.items) {
    if ((*this)[ref].name == name) {
      return &(*this)[ref];
    }
  }
  return nullptr;
}

}  // namespace worldc
