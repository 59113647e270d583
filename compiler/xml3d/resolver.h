#pragma once

#include "worldc/compiler/xml3d/asset_drawer.h"
#include "worldc/compiler/xml3d/library_builder.h"
#include "worldc/compiler/xml3d/table_builder.h"

namespace worldc::xml3d {

/// The steps of resolving, wired together for one compilation. Each uses only those before it.
struct Resolver {
  explicit Resolver(const Workspace& workspace, Keeping wanted = Keeping::Shared)
      : keeping(workspace.request.goal == Goal::TraceOrigins ? Keeping::Traced : wanted),
        session(workspace) {}

  /// Draws a `<model>` or an `<asset>` into the library. Throws `PastLimit`.
  AssetUse drawAsset(const Node& node);

  /// Counts meshes towards the limit on all that is drawn. Throws `PastLimit`.
  void countMeshes(std::uint64_t count, const Place& place);

  const Keeping keeping;
  Session session;
  Documents documents{session};
  Evaluator evaluator{session, documents};
  MeshResolver meshes{session, documents, evaluator};
  TableBuilder tables{session, documents};
  AssetDrawer drawer{session, evaluator, meshes, keeping};
  LibraryBuilder library{keeping, session.workspace().request.sideOutput};
  std::uint64_t meshCount = 0;
};

}  // namespace worldc::xml3d
