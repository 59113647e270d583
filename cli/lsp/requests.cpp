#include "worldc/cli/lsp/requests.h"

#include <algorithm>
#include <array>

namespace worldc::lsp {
namespace {

using editor::Navigator;

void answerCodeAction(const Request& request, ResultWriter& result) {
  constexpr int kTriggeredAutomatically = 2;
  const Field context = request.params["context"];
  const std::vector<Field> only = context["only"].items();
  const auto isAskedFor = [&](std::string_view kind) {
    return std::ranges::any_of(only, [&](const Field& wanted) {
      return kind == wanted.text() || kind.starts_with(wanted.text() + '.');
    });
  };
  std::vector<editor::Action> actions;
  // Some editors ask at each move of the cursor, which mostly needs no work at all.
  const editor::Range range = request.params["range"].range();
  const auto isInRange = [&](const editor::Problem& problem) {
    return problem.range.touches(range);
  };
  if ((only.empty() || isAskedFor(kQuickFix)) && std::ranges::any_of(request.problems, isInRange)) {
    actions = editor::quickFixes(request.file(), request.problems, range);
  }
  const bool automatic =
      context["triggerKind"] && context["triggerKind"].integer() == kTriggeredAutomatically;
  if ((only.empty() && !automatic) || isAskedFor(kFixAll)) {
    if (auto all = editor::fixAll(request.snapshot, request.file(), request.problems)) {
      actions.push_back(std::move(*all));
    }
  }
  result.actions(request.real, actions);
}

void answerCompletion(const Request& request, ResultWriter& result) {
  const editor::Text& text = request.file().text;
  const std::size_t offset = text.offsetOf(request.params["position"].position());
  result.completions(text, offset, editor::completionsAt(request.snapshot, request.file(), offset));
}

void answerHover(const Request& request, ResultWriter& result) {
  const std::optional<editor::Hover> hover = editor::hoverAt(
      request.snapshot, request.file(), request.params["position"].position(), request.problems);
  hover ? result.hover(*hover) : result.null();
}

Navigator navigatorFor(const Request& request) {
  return {request.snapshot, request.file(), request.params["position"].position()};
}

void answerDefinition(const Request& request, ResultWriter& result) {
  result.locations(navigatorFor(request).definitions());
}

void answerReferences(const Request& request, ResultWriter& result) {
  result.locations(navigatorFor(request).references(
      request.params["context"]["includeDeclaration"].isTrue() ? Navigator::Definitions::Include
                                                               : Navigator::Definitions::Exclude));
}

void answerPrepareRename(const Request& request, ResultWriter& result) {
  const std::optional<editor::TextEdit> name = navigatorFor(request).prepareRename();
  name ? result.renameRange(*name) : result.null();
}

void answerRename(const Request& request, ResultWriter& result) {
  result.workspaceEdit(navigatorFor(request).rename(request.params["newName"].text()));
}

void answerDocumentSymbol(const Request& request, ResultWriter& result) {
  result.outline(request.real, editor::outlineOf(request.snapshot, request.file()));
}

constexpr auto kMethods = std::to_array<Method>({
    {"textDocument/codeAction", answerCodeAction, true},
    {"textDocument/completion", answerCompletion},
    {"textDocument/definition", answerDefinition},
    {"textDocument/documentSymbol", answerDocumentSymbol},
    {"textDocument/hover", answerHover, true},
    {"textDocument/prepareRename", answerPrepareRename},
    {"textDocument/references", answerReferences},
    {"textDocument/rename", answerRename},
});

}  // namespace

const Method* findMethod(std::string_view name) {
  const auto* found = std::ranges::find(kMethods, name, &Method::name);
  return found == kMethods.end() ? nullptr : found;
}

}  // namespace worldc::lsp
