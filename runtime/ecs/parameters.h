#pragma once

// A visitor says what it wants by the types of its parameters. This file supplies the arguments.

#include <cstddef>
#include <type_traits>

#include "worldc/runtime/ecs/families.h"
#include "worldc/runtime/ecs/storage.h"

namespace worldc::sim {

/// As a visitor's parameter, skips the entities that have a `T`.
template <Component T>
struct Without {};

namespace detail {

template <class... Parameters>
struct ParameterList {};

template <class Visitor, class Result, class... Parameters>
ParameterList<Parameters...> parametersOf(Result (Visitor::*)(Parameters...) const);
template <class Visitor, class Result, class... Parameters>
ParameterList<Parameters...> parametersOf(Result (Visitor::*)(Parameters...));

template <class Visitor>
using ParametersOf = decltype(parametersOf(&Visitor::operator()));

template <class Parameter>
inline constexpr bool kWrites =
    std::is_lvalue_reference_v<Parameter> && !std::is_const_v<std::remove_reference_t<Parameter>>;

enum class WriteBack { Changes, WithoutBranching };

/// An argument that is the stored component itself, or a copy that is only read.
template <class Value>
struct PlainArgument {
  Value value;
  void finish(WriteBack /*how*/) {}
};

template <class T>
struct EditedCopy {
  FieldPage<T>& page;
  std::size_t index;
  T before = page.load(index);
  T value = before;

  void finish(WriteBack how) {
    if (how == WriteBack::Changes) {
      page.storeChanges(index, before, value);
    } else {
      page.storeWithoutBranching(index, before, value);
    }
  }
};

/// Gives one parameter's arguments for the slots of a run.
template <class Parameter, class T = std::remove_cvref_t<Parameter>>
class Cursor {
  static_assert(Component<T>, "a parameter must be a component, an EntityId or a Without<>");
  static_assert(!(kWrites<Parameter> && std::is_same_v<T, Parent>), "a Parent is read-only");

 public:
  static SlotScan::Condition condition(const Storage& storage) {
    return {.set = storage.slotsWith(typeNumber<T>()), .member = true};
  }

  Cursor(const Storage& storage, Slot first) : Cursor(storage.pageOf<T>(first), first) {}
  Cursor(Page<T>& page, Slot first) : page_(page), first_(first % kPageSlots) {}

  auto at(std::size_t offset) const {
    if constexpr (StoredByField<T> && kWrites<Parameter>) {
      return EditedCopy<T>{page_, first_ + offset};
    } else {
      return PlainArgument<decltype(page_.load(0))>{page_.load(first_ + offset)};
    }
  }

  void prefetch() const { page_.prefetch(first_); }

 private:
  Page<T>& page_;
  std::size_t first_;
};

template <class Parameter>
class Cursor<Parameter, EntityId> {
 public:
  static SlotScan::Condition condition(const Storage& /*storage*/) { return {.member = false}; }

  Cursor(const Storage& storage, Slot first) : storage_(storage), first_(first) {}

  PlainArgument<EntityId> at(std::size_t offset) const {
    const Slot slot = first_ + static_cast<Slot>(offset);
    return {makeEntityId(slot, storage_.generations[slot])};
  }

  void prefetch() const { __builtin_prefetch(&storage_.generations[first_]); }

 private:
  const Storage& storage_;
  Slot first_;
};

template <class Parameter, class T>
class Cursor<Parameter, Without<T>> {
 public:
  static SlotScan::Condition condition(const Storage& storage) {
    return {.set = storage.slotsWith(typeNumber<T>()), .member = false};
  }

  Cursor(const Storage& /*storage*/, Slot /*first*/) {}

  PlainArgument<Without<T>> at(std::size_t /*offset*/) const { return {}; }
  void prefetch() const {}
};

/// The cursor of a page that a system has filled for itself.
template <class OwnPage>
struct PageReader {
  OwnPage& page;
  auto at(std::size_t offset) const {
    return PlainArgument<decltype(page.load(0))>{page.load(offset)};
  }
};
template <class OwnPage>
PageReader(OwnPage&) -> PageReader<OwnPage>;

/// Tells the watchers, if a visitor may write the run's components through that parameter.
template <class Parameter>
void noteAccess(const Storage& storage, SlotRun run) {
  using T = std::remove_cvref_t<Parameter>;
  if constexpr (kWrites<Parameter> && Component<T> && !std::is_empty_v<T>) {
    storage.stores[typeNumber<T>()]->noteEdit(run);
  }
}

/// Returns the visitor's answer, or true if it gives none.
template <class Visitor, class... Arguments>
bool call(Visitor& visitor, WriteBack how, Arguments... arguments) {
  bool answer = true;
  if constexpr (std::is_void_v<decltype(visitor(arguments.value...))>) {
    visitor(arguments.value...);
  } else {
    answer = visitor(arguments.value...);
  }
  (arguments.finish(how), ...);
  return answer;
}

template <class Visitor, class... Cursors>
void visitRun(Visitor& visitor, std::size_t count, Cursors... cursors) {
  for (std::size_t offset = 0; offset < count; ++offset) {
    call(visitor, WriteBack::Changes, cursors.at(offset)...);
  }
}

/// Calls `note(offset, answer)` after each visit. The visitor is taken by value so that its
/// captures can stay in registers.
template <class Visitor, class Note, class... Cursors>
[[gnu::flatten]] void bulkLoop(Visitor visitor, Note note, std::size_t count, Cursors... cursors) {
#ifndef __clang__
#pragma GCC ivdep
#endif
  for (std::size_t offset = 0; offset < count; ++offset) {
    note(offset, call(visitor, WriteBack::WithoutBranching, cursors.at(offset)...));
  }
}

#ifdef __x86_64__
/// With vectors twice as wide. AVX2 alone fuses nothing, so the bits are the same.
template <class Work>
[[gnu::flatten, gnu::target("avx2")]] void callWithAvx2(const Work& work) {
  work();
}
#endif

/// Compiles all that `work` calls for each width of vector, and runs the widest that the processor
/// has.
template <class Work>
[[gnu::flatten]] void callWithWidestVectors(const Work& work) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2")) {
    callWithAvx2(work);
    return;
  }
#endif
  work();
}

template <class... Arguments>
void visitRunInBulk(const Arguments&... arguments) {
  callWithWidestVectors([&] { bulkLoop(arguments...); });
}

}  // namespace detail
}  // namespace worldc::sim
