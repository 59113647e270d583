#pragma once

#include <functional>
#include <string>
#include <vector>

#include "worldc/format/model/world.h"

namespace worldc::test {

/// Every smallest edit that a world allows, found by the model's own description of itself. Each
/// acts on the world that was given, which must not change until one is made.
class SingleEdits {
 public:
  struct Edit {
    std::string where;
    std::function<void()> make;
  };

  explicit SingleEdits(World& world) { offer("", world); }

  std::vector<Edit> all;

 private:
  template <Record T>
  void offer(const std::string& where, T& record) {
    forEachField(record, [&](std::string_view name, auto& field) {
      this->offer(where + "." + std::string(name), field);
    });
  }
  template <class T>
    requires std::is_arithmetic_v<T>
  void offer(const std::string& where, T& number) {
    all.push_back({where, [&number] {
                     if constexpr (std::is_floating_point_v<T>) {
                       number = std::nextafter(number, T{1e9});
                     } else {
                       number = number == T{} ? T{1} : T{};
                     }
                   }});
  }
  template <Vocabulary T>
  void offer(const std::string& where, T& word) {
    all.push_back({where, [&word] { word = static_cast<T>(word == T{} ? 1 : 0); }});
  }
  template <class T>
  void offer(const std::string& where, std::optional<T>& maybe) {
    all.push_back({where, [&maybe] { maybe = maybe ? std::nullopt : std::optional(T{}); }});
    if (maybe) {
      offer(where, *maybe);
    }
  }
  template <class T>
  void offer(const std::string& where, std::vector<T>& items) {
    // References lead into these lists, and a field is never without a frame.
    if (where != ".entities" && !where.starts_with(".library.") && !items.empty()) {
      all.push_back({where + " shortened", [&items] { items.pop_back(); }});
    }
    offerEach(where, items);
  }
  template <class T, std::size_t Size>
  void offer(const std::string& where, std::array<T, Size>& items) {
    offerEach(where, items);
  }
  template <class... Alternatives>
  void offer(const std::string& where, std::variant<Alternatives...>& choice) {
    all.push_back({where, [&choice] { chooseAlternative(choice, choice.index() == 0 ? 1 : 0); }});
    std::visit([&](auto& alternative) { this->offer(where, alternative); }, choice);
  }
  template <class Item>
  void offer(const std::string& where, Ref<Item>& ref) {
    all.push_back({where, [&ref] { ref = {}; }});
  }
  template <class Item>
  void offer(const std::string& where, std::vector<Ref<Item>>& refs) {
    all.push_back({where, [&refs] { refs.push_back({1}); }});
  }
  void offer(const std::string& where, std::string& text) {
    all.push_back({where, [&text] { text += ' '; }});
  }
  void offer(const std::string& where, Url& url) { offer(where, url.text); }
  void offer(const std::string& where, Uuid& id) { offer(where, id.bytes.back()); }
  void offer(const std::string& where, Color& color) {
    all.push_back({where, [&color] { color = Color{static_cast<std::uint32_t>(color) ^ 1}; }});
  }
  void offer(const std::string& where, EntityIndex& index) {
    if (!where.ends_with(".parent")) {
      all.push_back({where, [&index] { index = entityAt(index == entityAt(0) ? 1 : 0); }});
    } else if (index != EntityIndex::None) {
      all.push_back({where, [&index] { index = EntityIndex::None; }});
    }
  }
  void offer(const std::string& where, Array& array) {
    all.push_back({where, [&array] {
                     std::vector<std::byte> bytes(array.bytes().begin(), array.bytes().end());
                     bytes.resize(std::max(bytes.size(), bytesIn(array.scalar())));
                     bytes[bytes.size() - bytesIn(array.scalar())] ^= std::byte{1};
                     array = Array::copyOf(array.scalar(), bytes);
                   }});
  }
  void offer(const std::string& where, Grid& grid) {
    offer(where, grid.values);
    if (grid.rows != grid.columns) {
      all.push_back({where, [&grid] { std::swap(grid.rows, grid.columns); }});
    }
  }

  void offerEach(const std::string& where, auto& items) {
    for (std::size_t i = 0; i < items.size(); ++i) {
      offer(where + "[" + std::to_string(i) + "]", items[i]);
    }
  }
};

}  // namespace worldc::test
