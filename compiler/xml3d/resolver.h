#pragma once

#include "worldc/compiler/xml3d/asset_drawer.h"
#include "worldc/compiler/xml3d/library_builder.h"
#include "worldc/compiler/xml3d/lookalikes.h"
#include "worldc/compiler/xml3d/table_builder.h"

namespace worldc::xml3d {

/// The steps of resolving, wired together for one compilation. Each uses only those before it.
struct Resolver {
  explicit Resolver(const Workspace& workspace, Keeping keeping = Keeping::Shared)
      : session(workspace),
        library(workspace.request.goal == Goal::TraceOrigins ? Keeping::Traced : keeping) {}

  /// Draws a `<model>` or an `<asset>` into the library. Throws `PastLimit`.
  AssetUse drawAsset(const Node& node);

  /// Counts meshes towards the limit on all that is drawn. Throws `PastLimit`.
  void countMeshes(std::uint64_t count, const Place& place);

  Session session;
  Documents documents{session};
  Evaluator evaluator{session, documents};
  MeshResolver meshes{session, documents, evaluator};
  TableBuilder tables{session, documents};
  AssetDrawer drawer{session, evaluator, meshes};
  LibraryBuilder library;
  std::uint64_t meshCount = 0;

 private:
  /// How far the session has come.
  struct Tally {
    std::size_t reports;
    std::size_t computations;
    std::uint64_t stepsLeft;
  };

  Tally tally();
  Family* familyOf(const Node& node);
  /// Whether all of the model was used, with no fault and with no operator to read its numbers.
  bool wasUneventful(const Node& model, const Tally& before);
  AssetUse follow(const Precedent& precedent, const Node& model);

  Lookalikes lookalikes_;
};

}  // namespace worldc::xml3d
