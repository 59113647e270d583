#include "worldc/format/model/world_view.h"

#include <utility>

namespace worldc {
namespace {

class WholeWorld final : public WorldView {
 public:
  explicit WholeWorld(World world) : world_(std::move(world)), table_(tableOf(world_.entities)) {}

  const EntityTable& entities() const override { return *table_; }
  const World& withoutEntities() const override { return world_; }
  const World& world() const override { return world_; }
  World takeWorld() && override { return std::move(world_); }

 private:
  World world_;
  std::shared_ptr<const EntityTable> table_;
};

}  // namespace

std::unique_ptr<WorldView> viewOf(World world) {
  return std::make_unique<WholeWorld>(std::move(world));
}

}  // namespace worldc
