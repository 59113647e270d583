#pragma once

#include <cstdint>
#include <deque>
#include <exception>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "worldc/compiler/workspace.h"
#include "worldc/compiler/xml3d/side_table.h"
#include "worldc/validator/xml3d/document.h"

namespace worldc::xml3d {

/// Resolving has passed a limit, and stops at once.
struct PastLimit : std::exception {
  explicit PastLimit(Finding why) : finding(std::move(why)) {}

  Finding finding;
};

/// What every step of resolving XML3D shares: reporting, and the guards against cycles, depth and
/// runaway expansion.
class Session {
 public:
  explicit Session(const Workspace& workspace);

  const Workspace& workspace() const { return workspace_; }

  /// A fault that many models share is reported for the first of them.
  void report(Finding finding);
  /// The same, followed by the inheritance that led to it.
  void reportInherited(Finding finding);
  /// The element being worked on comes first, and then each asset that it extends.
  void addToInheritance(const Node& node) { inheritance_.push_back(&node); }

  /// Whether to look for a suggestion among so many candidates. After many searches there are no
  /// more, as thousands of mistakes would each cost a pass over the whole document.
  bool maySearch(std::size_t candidates);

  /// The node counts from now on: its own faults are reported.
  void reach(const Node& node);
  bool hasReached(const Node& node) { return reached_[node]; }
  /// The node, and all within it that resolving can have a use for.
  bool hasReachedAllOf(const Node& node);

  /// What this compilation has claimed of a document, from what its nodes hold on.
  syntax::NodeSet& claimedIn(const Document& document) {
    return claimed_.try_emplace(&document, document.claimed).first->second;
  }

  /// Tops up the allowance of work for one more mesh, model or definition.
  void startWorkOn(const Node& node);
  /// One step is about the cost of copying a pointer. Throws `PastLimit`.
  void spend(std::uint64_t steps);
  /// Throws `PastLimit` if `spend` would.
  void requireAllowance(std::uint64_t steps) const;

  /// Keeps text for as long as the session lasts.
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  /// Marks something as being resolved, for as long as it lives.
  class Descent {
   public:
    /// `key` identifies the work, and `via` is the reference that led to it, if one did.
    /// Throws `PastLimit` if it is too deep.
    Descent(Session& session, const void* key, const Node& node, const Token* via);
    Descent(const Descent&) = delete;
    Descent& operator=(const Descent&) = delete;
    ~Descent() { session_.path_.pop_back(); }

    /// The same work is already under way. This has been reported.
    bool isCycle() const { return cycle_; }

   private:
    Session& session_;
    bool cycle_ = false;
  };

 private:
  struct PathStep {
    const void* key;
    const Node* node;
    const Token* via;
  };

  bool isNew(const Finding& finding);
  void reportCycle(std::span<const PathStep> cycle);

  const Workspace& workspace_;
  std::set<std::tuple<const Source*, std::size_t, Code, Reach, std::string>> reported_;
  std::size_t candidatesSearched_ = 0;
  NodeTable<bool> reached_;
  std::unordered_map<const Document*, syntax::NodeSet> claimed_;
  std::vector<const Node*> inheritance_;
  std::vector<PathStep> path_;
  std::set<std::set<const Node*>> cycles_;  ///< Each is reported once, wherever it is entered.
  const Node* workingOn_ = nullptr;
  const std::uint64_t allowance_;
  std::uint64_t stepsLeft_;
  std::deque<std::string> texts_;
};

/// `<asset id="tree">`, `<assetmesh name="crown">` or `<mesh>`.
std::string describe(const Node& node);

}  // namespace worldc::xml3d
