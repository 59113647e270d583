#include "worldc/compiler/tools/diff/listing.h"

#include <map>
#include <queue>

#include <fmt/core.h>

#include "worldc/compiler/tools/diff/comparer.h"
#include "worldc/format/support/text.h"

namespace worldc::diff {
namespace {

class Lister {
 public:
  Lister(const World& world, Sink& sink) : world_(world), sink_(sink) {}

  void run() {
    owner_ = "/";
    list("handedness", world_.handedness);
    list("metadata", world_.metadata);
    list("environment", world_.environment);
    list("extras", world_.extras);
    for (const Entity& entity : world_.entities) {
      listEntity(entity);
    }
    for (const EmbeddedFile& file : world_.files) {
      owner_ = file.name;
      line("content", describe_(file));
    }
  }

 private:
  void listEntity(const Entity& entity) {
    // Siblings of one name go without their numbers, which would all shift if one were inserted.
    path_.resize(entity.parent == EntityIndex::None ? 0 : pathLengths_[offsetOf(entity.parent)]);
    owner_ = path_ += "/" + encodePathName(pathName(entity));
    pathLengths_.push_back(path_.size());

    line("kind", {Value::Form::Summary, std::string(kindName(entity.kind))});
    Describer::forEachSetField(
        entity, [&]<class Member>(std::string_view name, const Member& field) {
          if constexpr (std::is_same_v<Member, Kind>) {
            std::visit([&](const auto& kind) { this->list("", kind); }, field);
          } else if (name != "name" && name != "parent" && name != "idDerived" &&
                     !(name == "id" && entity.idDerived)) {
            this->list(std::string(name), field);
          }
        });
    for (; !unlisted_.empty(); unlisted_.pop()) {
      owner_ = names_[unlisted_.front()];
      std::visit([this](const auto* item) { this->list("", *item); }, unlisted_.front());
    }
  }

  template <class T>
  void list(const std::string& field, const T& value) {
    if constexpr (Record<T> && !kFitsALine<T>) {
      Describer::forEachSetField(value, [&](std::string_view name, const auto& inner) {
        this->list(joinFields(field, name), inner);
      });
    } else {
      line(field, describe_(value));
    }
  }

  /// For what tells something by being there, even with nothing set.
  template <class T>
  void listPresent(const std::string& field, const T& value) {
    value == T() ? line(field, describe_(value)) : list(field, value);
  }

  template <class T>
  void list(const std::string& field, const std::optional<T>& maybe) {
    if (maybe) {
      listPresent(field, *maybe);
    }
  }

  template <class... Alternatives>
  void list(const std::string& field, const std::variant<Alternatives...>& choice) {
    const std::string named = fmt::format("{}[{}]", field, alternativeName(choice));
    std::visit([&](const auto& held) { this->listPresent(named, held); }, choice);
  }

  template <class T>
  void list(const std::string& field, const std::vector<T>& items) {
    for (const T& item : items) {
      listPresent(field, item);
    }
  }

  void list(const std::string& field, const Extra& extra) {
    line(fmt::format("{}[{}]", field, extra.path), describe_(extra));
  }

  void list(const std::string& field, const Fields& fields) {
    for (const Ref<Field> item : fields.items) {
      line(fmt::format("{}[{}]", field, world_.library[item].name), describe_(item));
    }
    list(joinFields(field, "unresolved"), fields.unresolved);
  }

  void list(const std::string& field, Ref<Part> part) {
    list(fmt::format("{}[{}]", field, world_.library[part].name), world_.library[part]);
  }

  /// Assets and materials are listed once, after the first entity that uses them.
  template <class Item>
  void list(const std::string& field, Ref<Item> ref) {
    const Item& item = world_.library[ref];
    const auto [known, isNew] = names_.try_emplace(&item);
    if (isNew) {
      const std::string name = item.name.empty() ? owner_ + "#" : "#" + encodePathName(item.name);
      const std::size_t number = ++namesakes_[name];
      known->second = number == 1 ? name : fmt::format("{}[{}]", name, number);
      unlisted_.emplace(&item);
    }
    line(field, {Value::Form::Summary, known->second});
  }

  void line(std::string_view field, const Value& value) {
    sink_.write(inert(fmt::format("{}  {} = {}", owner_, field, shown(value))) + "\n");
  }

  template <class T>
  static constexpr bool kFitsALine =
      std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3> || std::is_same_v<T, Quat> ||
      std::is_same_v<T, Matrix> || std::is_same_v<T, Grid>;

  using SharedItem = std::variant<const Asset*, const Material*>;

  const World& world_;
  Sink& sink_;
  EntityPaths paths_{world_.entities};
  Describer describe_{world_.library, paths_};
  std::string owner_;
  std::string path_;
  std::vector<std::size_t> pathLengths_;  ///< Of the path of each entity so far.
  std::map<SharedItem, std::string> names_;
  std::map<std::string, std::size_t> namesakes_;
  std::queue<SharedItem> unlisted_;
};

}  // namespace

void writeListing(const World& world, Sink& sink) { Lister(world, sink).run(); }

}  // namespace worldc::diff
