#pragma once

#include <random>
#include <string>

#include "worldc/format/model/world.h"

namespace worldc::test {

/// Fills every field of the model at random, by the model's own description of itself, so that a
/// new field is tested as soon as it exists.
class RandomWorld {
 public:
  explicit RandomWorld(unsigned seed) : random_(seed) {}

  World make() {
    World world;
    fill(world);
    world.entities.resize(kEntities);
    for (std::size_t offset = 0; offset < kEntities; ++offset) {
      fill(world.entities[offset]);
      world.entities[offset].parent =
          offset > 0 && below(2) == 0 ? entityAt(offset - 1) : EntityIndex::None;
    }
    return world;
  }

 private:
  static constexpr std::size_t kEntities = 24;

  std::size_t below(std::size_t count) { return random_() % count; }

  template <Record T>
  void fill(T& record) {
    forEachField(record, [&](std::string_view, auto& field) { this->fill(field); });
  }
  template <class T>
    requires std::is_arithmetic_v<T>
  void fill(T& number) {
    number = static_cast<T>(std::is_same_v<T, bool> ? static_cast<double>(below(2))
                                                    : 1 + static_cast<double>(below(9000)) / 7);
  }
  template <Vocabulary T>
  void fill(T& word) {
    word = static_cast<T>(below(wordsOf(word).size()));
  }
  template <class T>
  void fill(std::optional<T>& maybe) {
    below(3) == 0 ? maybe.reset() : fill(maybe.emplace());
  }
  template <class T>
  void fill(std::vector<T>& items) {
    items.resize(below(3));
    fillEach(items);
  }
  template <class T, std::size_t Size>
  void fill(std::array<T, Size>& items) {
    fillEach(items);
  }
  template <class... Alternatives>
  void fill(std::variant<Alternatives...>& choice) {
    chooseAlternative(choice, below(sizeof...(Alternatives)));
    std::visit([&](auto& alternative) { this->fill(alternative); }, choice);
  }
  void fill(std::string& text) { text = below(4) == 0 ? "" : "text " + std::to_string(random_()); }
  void fill(Url& url) { fill(url.text); }
  void fill(Color& color) { color = static_cast<Color>(random_()); }
  void fill(Uuid& id) { id.bytes[below(16)] = static_cast<std::uint8_t>(random_()); }
  void fill(EntityIndex& index) { index = entityAt(below(kEntities)); }
  template <class Item>
  void fill(Ref<Item>& ref) {
    ref = {1};
  }
  void fill(Array& array) {
    std::vector<float> values(below(30));
    fillEach(values);
    array = Array(values);
  }
  /// One of each, which every reference then names.
  void fill(Library& library) {
    library = {{{}}, {{}}, {{}}, {{}}};
    forEachField(library, [&](std::string_view, auto& items) { this->fillEach(items); });
    library.fields[0].type = FieldType::Float3;
    fill(library.fields[0].frames.emplace_back());
    library.assets[0].children.clear();
  }
  void fill(std::vector<EmbeddedFile>& files) {
    for (const char* name : {"a.png", "b/c.glb"}) {
      std::vector<std::uint8_t> bytes(1 + below(200));
      std::ranges::generate(bytes, [&] { return static_cast<std::uint8_t>(random_()); });
      files.push_back({name, Array(bytes)});
    }
  }
  void fill(Grid& grid) {
    std::vector<float> values(2 * (2 + below(3)));
    fillEach(values);
    grid = {2, static_cast<std::uint32_t>(values.size() / 2), Array(values)};
  }

  void fillEach(auto& items) {
    for (auto& item : items) {
      fill(item);
    }
  }

  std::mt19937 random_;
};

}  // namespace worldc::test
