#include "worldc/compiler/tools/diff/comparer.h"

#include <algorithm>

#include "worldc/compiler/tools/diff/array_delta.h"
#include "worldc/compiler/tools/diff/tolerance.h"

namespace worldc::diff {
namespace {

/// What tells an item from the others in its list, if anything does.
template <class Item>
std::string_view labelOf(const Item& item, const Library& library) {
  if constexpr (requires { library[item].name; }) {
    return library[item].name;
  } else if constexpr (std::is_same_v<Item, AssetUse>) {
    return item.asset ? labelOf(item.asset, library) : "";
  } else if constexpr (std::is_same_v<Item, Behaviour>) {
    return alternativeName(item);
  } else if constexpr (std::is_same_v<Item, Extra>) {
    return item.path;
  } else {
    return "";
  }
}

/// Walks two values of the model side by side.
class Comparer {
 public:
  explicit Comparer(const Comparison& comparison) : with_(comparison) {}

  Edits take() && { return std::move(edits_); }

  template <class T>
  void field(std::string_view name, const T& a, const T& b) {
    const std::string outer = std::exchange(field_, joinFields(field_, name));
    compare(a, b);
    field_ = outer;
  }

  /// Every field of the record but those named.
  template <Record T>
  void fieldsBut(const T& a, const T& b, std::initializer_list<std::string_view> leftOut) {
    Describer::forEachFieldOfBoth(a, b, [&](std::string_view name, const auto& x, const auto& y) {
      if (std::ranges::find(leftOut, name) == leftOut.end()) {
        this->field(name, x, y);
      }
    });
  }

  template <Record T>
  void compare(const T& a, const T& b) {
    fieldsBut(a, b, {});
  }

  template <class... Alternatives>
  void compare(const std::variant<Alternatives...>& a, const std::variant<Alternatives...>& b) {
    if (a.index() != b.index()) {
      return report(a, b);
    }
    std::visit([&]<class Held>(const Held& held) { this->compare(held, std::get<Held>(b)); }, a);
  }

  template <class T>
  void compare(const std::optional<T>& a, const std::optional<T>& b) {
    a&& b ? compare(*a, *b) : reportUnless(!a && !b, a, b);
  }

  template <class T>
  void compare(const std::vector<T>& a, const std::vector<T>& b) {
    if (a.empty() && b.empty()) {
      return;
    }
    const Listed oldItems = list(a, with_.before);
    const Listed newItems = list(b, with_.after);
    const Pairing pairing = pairItems(oldItems, newItems);
    const std::string outer = field_;
    for (std::size_t i = 0; i < a.size(); ++i) {
      if (!pairing.newOf(i)) {
        field_ = outer + oldItems.subscriptOf(i);
        add(describeOld_(a[i]), {});
      }
    }
    for (std::size_t j = 0; j < b.size(); ++j) {
      field_ = outer + newItems.subscriptOf(j);
      const std::optional<std::size_t> i = pairing.oldOf(j);
      i ? compare(a[*i], b[j]) : add({}, describeNew_(b[j]));
    }
    field_ = outer;
    reportUnless(pairing.keepsOrder(), a, b);
  }

  template <class Item>
  void compare(Ref<Item> a, Ref<Item> b) {
    if (with_.before.prints().of(a) == with_.after.prints().of(b)) {
      return;
    }
    if (a && b && isOneItem(with_.before.world().library[a], with_.after.world().library[b])) {
      edits_.links.push_back({field_, RefPair<Item>(a, b)});
    } else {
      report(a, b);
    }
  }

  /// Words, whole numbers, text and the like.
  template <class T>
    requires(!Record<T>)
  void compare(const T& a, const T& b) {
    reportUnless(a == b, a, b);
  }

  void compare(double a, double b) { reportUnless(areNear(a, b, metresFor(field_)), a, b); }
  void compare(const Vec2& a, const Vec2& b) { reportUnless(a == b, a, b); }
  void compare(const Vec3& a, const Vec3& b) { reportUnless(areNear(a, b, with_.tolerance), a, b); }
  void compare(const Quat& a, const Quat& b) {
    if (!areNear(a, b, with_.tolerance)) {
      report(a, b);
      edits_.fields.back().turn = Turn{a, b};
    }
  }
  void compare(const Extra& a, const Extra& b) { reportUnless(a == b, a, b); }
  void compare(EntityIndex a, EntityIndex b) { reportUnless(with_.matching.newOf(a) == b, a, b); }
  void compare(const Array& a, const Array& b) {
    add(compareNumbers(a, b, type_, toleranceOfArray(numbersOf_, with_.tolerance)));
  }

  void compare(const Matrix& a, const Matrix& b) {
    if (a == b) {
      return;
    }
    field("position", columnOf(a, 3), columnOf(b, 3));
    const Matrix oldAxes = axesOf(a);
    const Matrix newAxes = axesOf(b);
    if (const std::optional<std::pair<Pose, Pose>> poses = posesOf(oldAxes, newAxes)) {
      compare(poses->first, poses->second);
    } else {
      reportUnless(areNear(oldAxes, newAxes, with_.tolerance), a, b);
    }
  }

  void compare(const MeshFiles& a, const MeshFiles& b) {
    fieldsBut(a, b, {"extent", "triangles"});
    Comparer measures(with_);
    Comparer& owner = a.main == b.main ? measures : *this;
    owner.field("extent", a.extent, b.extent);
    owner.field("triangles", a.triangles, b.triangles);
    edits_.ofModelFile = std::move(measures.edits_.fields);
  }

  /// No matrix means what the identity does, and reads best beside another as that.
  void compare(const std::optional<Matrix>& a, const std::optional<Matrix>& b) {
    const Matrix oldMatrix = a.value_or(Matrix());
    const Matrix newMatrix = b.value_or(Matrix());
    oldMatrix == newMatrix ? reportUnless(a == b, a, b) : compare(oldMatrix, newMatrix);
  }

  void compare(const Grid& a, const Grid& b) {
    reportUnless(a.rows == b.rows && a.columns == b.columns, a, b);
    const GridPair grids{a, b, metresFor(field_)};
    if (a.values.digest() != b.values.digest() && add(compareSamples(grids))) {
      edits_.grids.push_back(grids);
    }
  }

  void compare(const Fields& a, const Fields& b) {
    compare(a.items, b.items);
    fieldsBut(a, b, {"items"});
  }

  void compare(const Field& a, const Field& b) {
    type_ = b.type;
    numbersOf_ = b.name;
    if (a.type != b.type) {
      report(a, b);
    } else if (a.frames.size() == 1 && b.frames.size() == 1) {
      compare(a.frames.front(), b.frames.front());
    } else {
      field("frames", a.frames, b.frames);
    }
  }

  void compare(const Frame& a, const Frame& b) {
    compare(a.values, b.values);
    fieldsBut(a, b, {"values"});
  }

  /// The fields of a kind stand beside the entity's own, as in a dump.
  void compare(const Entity& a, const Entity& b) {
    const auto authoredId = [](const Entity& e) {
      return e.idDerived ? std::nullopt : std::optional(e.id);
    };
    field("id", authoredId(a), authoredId(b));
    field(a.kind.index() == b.kind.index() ? "" : "kind", a.kind, b.kind);
    fieldsBut(a, b, {"name", "id", "idDerived", "parent", "kind"});
  }

 private:
  /// The items of a list, without their type.
  struct Listed {
    std::vector<std::string_view> labels;
    std::vector<std::optional<Fingerprint>> contents;
    std::vector<std::optional<Fingerprint>> firstFields;  ///< Such as a layer's texture.

    std::string subscriptOf(std::size_t item) const {
      return "[" + (labels[item].empty() ? std::to_string(item + 1) : std::string(labels[item])) +
             "]";
    }

    std::vector<std::optional<Fingerprint>> labelKeys() const {
      std::vector<std::optional<Fingerprint>> keys(labels.size());
      std::ranges::transform(labels, keys.begin(), [](std::string_view label) {
        return checksumOf(std::as_bytes(std::span(label)));
      });
      return keys;
    }
  };

  template <class T>
  static Listed list(const std::vector<T>& items, const IndexedWorld& side) {
    Listed listed;
    for (const T& item : items) {
      listed.labels.push_back(labelOf(item, side.world().library));
      listed.contents.emplace_back(side.prints().of(item));
      std::optional<Fingerprint>& first = listed.firstFields.emplace_back();
      if constexpr (Record<T> && !std::is_same_v<T, Vec3>) {
        item.visitFields(
            [&](const auto& field, const auto&...) { first = side.prints().of(field); });
      }
    }
    return listed;
  }

  static Pairing pairItems(const Listed& oldItems, const Listed& newItems) {
    Pairing pairing(oldItems.labels.size(), newItems.labels.size());
    pairing.pairEqual(oldItems.contents, newItems.contents);
    pairing.pairUnique(oldItems.firstFields, newItems.firstFields);
    pairing.pairEqual(oldItems.labelKeys(), newItems.labelKeys());
    return pairing;
  }

  /// Its name stayed, or else the old name is gone and the new one is new.
  template <class Item>
  bool isOneItem(const Item& a, const Item& b) const {
    return a.name == b.name ||
           !(with_.after.hasItemNamed(a.name) || with_.before.hasItemNamed(b.name));
  }

  double metresFor(std::string_view field) const {
    return isLength(field) ? with_.tolerance.metres : 0;
  }

  template <class T>
  void reportUnless(bool equal, const T& a, const T& b) {
    if (!equal) {
      report(a, b);
    }
  }

  template <class T>
  void report(const T& a, const T& b) {
    add(describeOld_(a), describeNew_(b));
  }

  void add(Value before, Value after) {
    edits_.fields.push_back({field_, std::move(before), std::move(after)});
  }

  bool add(std::optional<FieldChange> change) {
    if (change) {
      change->field = field_;
      edits_.fields.push_back(*change);
    }
    return change.has_value();
  }

  const Comparison& with_;
  Describer describeOld_{with_.before.world().library, with_.before.paths()};
  Describer describeNew_{with_.after.world().library, with_.after.paths()};
  std::string field_;
  FieldType type_ = FieldType::Float;  ///< Of the `Field` whose frames are being compared.
  std::string_view numbersOf_;         ///< Its name.
  Edits edits_;
};

}  // namespace

std::string joinFields(std::string_view outer, std::string_view inner) {
  return std::string(outer).append(outer.empty() || inner.empty() ? "" : ".").append(inner);
}

Edits editsOfWorld(const Comparison& comparison) {
  Comparer comparer(comparison);
  Describer::forEachFieldOfBoth(
      comparison.before.world(), comparison.after.world(),
      [&]<class Member>(std::string_view name, const Member& a, const Member& b) {
        if constexpr (!std::is_same_v<Member, std::vector<Entity>> &&
                      !std::is_same_v<Member, Library> &&
                      !std::is_same_v<Member, std::vector<EmbeddedFile>>) {
          comparer.field(name, a, b);
        }
      });
  return std::move(comparer).take();
}

Edits editsOfEntity(const Comparison& comparison, EntityIndex oldEntity, EntityIndex newEntity) {
  // Behaviours may refer to entities, which fingerprints leave out.
  if (comparison.before.traitsOf(oldEntity).own() == comparison.after.traitsOf(newEntity).own() &&
      comparison.after[newEntity].behaviours.empty()) {
    return {};
  }
  Comparer comparer(comparison);
  comparer.compare(comparison.before[oldEntity], comparison.after[newEntity]);
  return std::move(comparer).take();
}

Edits editsOfItem(const Comparison& comparison, const ItemPair& items) {
  Comparer comparer(comparison);
  std::visit(
      [&](const auto& refs) {
        comparer.compare(comparison.before.world().library[refs.first],
                         comparison.after.world().library[refs.second]);
      },
      items);
  return std::move(comparer).take();
}

}  // namespace worldc::diff
