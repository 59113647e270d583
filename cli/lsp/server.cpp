#include "worldc/cli/lsp/server.h"

#include <algorithm>
#include <chrono>
#include <deque>
#include <functional>

#include <fmt/core.h>

#include "worldc/cli/lsp/channel.h"
#include "worldc/cli/lsp/requests.h"
#include "worldc/format/support/failure.h"

namespace worldc::lsp {
namespace {

using editor::Path;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPollInterval{500};

/// One thread does everything, and checks only while no message waits. So a burst of edits costs
/// one check, and findings that an edit has overtaken are never sent.
class Server {
 public:
  Server(int input, int output, const CompileOptions& flags, unsigned threads)
      : channel_(input, output), session_{flags, threads} {}

  Ending run() {
    while (!exited_ && (hasMessage() || !channel_.isClosed())) {
      if (!inbox_.empty()) {
        const Message message = std::move(inbox_.front());
        inbox_.pop_front();
        handle(message);
      } else if (!isRunning() || (refresh() && !hasMessage())) {
        publish();
        channel_.read(kPollInterval);
      }
    }
    return phase_ == Phase::ShutDown ? Ending::AfterShutdown : Ending::Abrupt;
  }

 private:
  enum class Phase : std::uint8_t { Starting, Running, ShutDown };

  struct Published {
    std::optional<std::int64_t> version;
    std::vector<editor::Problem> problems;
  };

  bool isRunning() const { return phase_ == Phase::Running; }

  /// Takes in all that has arrived, so that a cancellation overtakes its request.
  bool hasMessage() {
    do {
      for (auto content = channel_.take(); content; content = channel_.take()) {
        accept(Message::parse(*content));
      }
    } while (channel_.read());
    return !inbox_.empty();
  }

  void accept(Message message) {
    if (message.method != "$/cancelRequest" || message.id) {
      return inbox_.push_back(std::move(message));
    }
    const std::optional<std::string> id = message.params()["id"].id();
    if (const auto request = std::ranges::find(inbox_, id, &Message::id);
        id && request != inbox_.end()) {
      request->error.emplace(ErrorCode::RequestCancelled, "the request was cancelled");
    }
  }

  /// False if a message came first.
  bool refresh() {
    if (Clock::now() >= nextPoll_) {
      pollDisk();
    }
    return checker_.update([this] { return hasMessage(); });
  }

  void pollDisk() {
    if (checker_.pollDisk()) {
      for (auto& [real, document] : session_.documents) {
        document.markedEncoding = editor::markedEncodingOnDisk(real);
      }
    }
    nextPoll_ = Clock::now() + kPollInterval;
  }

  void send(const std::function<void(JsonWriter&, ResultWriter&)>& writeMembers) {
    StringSink sink;
    JsonWriter json(sink);
    ResultWriter result(json, uris_, client_);
    json.beginObject(JsonWriter::Layout::Inline);
    json.key("jsonrpc").string("2.0");
    writeMembers(json, result);
    json.end();
    channel_.send(trim(sink.text));
  }

  void publishFile(const Path& real, const Published& now) {
    send([&](JsonWriter& json, ResultWriter& result) {
      json.key("method").string("textDocument/publishDiagnostics");
      json.key("params");
      result.diagnostics(real, now.version, now.problems);
    });
  }

  std::span<const editor::Problem> problemsOf(const Path& real) const {
    const auto found = checker_.problems().find(real);
    return found == checker_.problems().end() ? std::span<const editor::Problem>() : found->second;
  }

  void publish() {
    if (!isRunning()) {
      return;
    }
    for (const auto& [real, problems] : checker_.problems()) {
      published_.try_emplace(real);
    }
    for (auto entry = published_.begin(); entry != published_.end();) {
      auto& [real, last] = *entry;
      const editor::Document* open = session_.find(real);
      const auto version = open ? std::optional(open->version) : std::nullopt;
      const std::span<const editor::Problem> problems = problemsOf(real);
      if (version != last.version || !std::ranges::equal(problems, last.problems)) {
        last = {version, {problems.begin(), problems.end()}};
        publishFile(real, last);
      }
      entry = open || !problems.empty() ? std::next(entry) : published_.erase(entry);
    }
  }

  void handle(const Message& message) {
    try {
      if (message.error) {
        report(message, message.error->code, message.error->what());
      } else if (message.id) {
        send([&](JsonWriter& json, ResultWriter& result) {
          json.key("id").verbatim(*message.id);
          json.key("result");
          answer(message, result);
        });
      } else {
        takeNote(message);
      }
    } catch (const ProtocolError& error) {
      report(message, error.code, error.what());
    } catch (const Failure& failure) {
      report(message, ErrorCode::RequestFailed, failure.what());
    } catch (const std::exception& exception) {
      report(message, ErrorCode::InternalError, exception.what());
    }
  }

  /// A notification can have no answer, so its fault goes to the editor's log.
  void report(const Message& message, ErrorCode code, std::string_view why) {
    constexpr int kErrorInLog = 1;
    send([&](JsonWriter& json, ResultWriter& /*result*/) {
      if (message.id) {
        json.key("id").verbatim(*message.id);
        json.key("error").beginObject();
        json.key("code").number(static_cast<std::int32_t>(code));
        json.key("message").string(printable(why));
      } else {
        json.key("method").string("window/logMessage");
        json.key("params").beginObject();
        json.key("type").number(kErrorInLog);
        json.key("message").string(printable(fmt::format("{}: {}", message.method, why)));
      }
      json.end();
    });
  }

  void answer(const Message& message, ResultWriter& result) {
    if (phase_ == Phase::Starting && message.method == "initialize") {
      initialize(message.params());
      return result.capabilities();
    }
    if (phase_ == Phase::Starting) {
      throw ProtocolError(ErrorCode::ServerNotInitialized, "'initialize' must come first");
    }
    if (phase_ == Phase::ShutDown || message.method == "initialize") {
      throw ProtocolError(ErrorCode::InvalidRequest, isRunning()
                                                         ? "the server is initialised already"
                                                         : "the server has shut down");
    }
    if (message.method == "shutdown") {
      phase_ = Phase::ShutDown;
      return result.null();
    }
    const Method* method = findMethod(message.method);
    if (!method) {
      throw ProtocolError(ErrorCode::MethodNotFound,
                          fmt::format("{} is unknown", quote(message.method)));
    }
    const Path* real = uris_.fileOf(message.params()["textDocument"]["uri"].text());
    if (!real || !session_.find(*real)) {
      return result.null();
    }
    if (method->needsProblems) {
      checker_.update([] { return false; });
    }
    editor::Snapshot snapshot(session_);
    method->answer({message.params(), snapshot, *real,
                    method->needsProblems ? problemsOf(*real) : std::span<const editor::Problem>()},
                   result);
  }

  void initialize(const Field& params) {
    const Field features = params["capabilities"]["textDocument"];
    client_ = {features["completion"]["completionItem"]["snippetSupport"].isTrue(),
               features["documentSymbol"]["hierarchicalDocumentSymbolSupport"].isTrue()};
    std::vector<Field> folders{params["rootUri"]};
    for (const Field& folder : params["workspaceFolders"].items()) {
      folders.push_back(folder["uri"]);
    }
    for (const Field& uri : folders) {
      if (const std::optional<Path> folder = uri ? pathOfUri(uri.text()) : std::nullopt) {
        uris_.add(uri.text(), session_.folders.emplace_back(FileSystem().realPath(*folder)));
      }
    }
    phase_ = Phase::Running;
  }

  void takeNote(const Message& message) {
    const std::string& method = message.method;
    exited_ = method == "exit";
    if (!isRunning()) {
      return;
    }
    if (method == "textDocument/didOpen") {
      open(message.params()["textDocument"]);
    } else if (method == "textDocument/didChange") {
      change(message.params());
    } else if (method == "textDocument/didClose") {
      close(message.params()["textDocument"]["uri"].text());
    } else if (method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles") {
      pollDisk();
    }
  }

  void open(const Field& item) {
    const std::string& uri = item["uri"].text();
    const std::optional<Path> path = pathOfUri(uri);
    if (!path || !path->has_filename()) {
      return;
    }
    FileSystem disk;
    const Path& real = disk.realPath(*path);
    session_.documents.insert_or_assign(
        real, editor::Document{disk.realFolderOf(*path) / path->filename(),
                               editor::Text(item["text"].text()), item["version"].integer(),
                               editor::markedEncodingOnDisk(real)});
    uris_.add(uri, real);
    published_[real].version.reset();
    checker_.noteOpenOrClose(real);
  }

  editor::Document* documentAt(const std::string& uri) {
    const Path* real = uris_.fileOf(uri);
    const auto found = real ? session_.documents.find(*real) : session_.documents.end();
    return found == session_.documents.end() ? nullptr : &found->second;
  }

  void change(const Field& params) {
    const std::string& uri = params["textDocument"]["uri"].text();
    editor::Document* document = documentAt(uri);
    if (!document) {
      return;
    }
    // All are read first, so that a faulty message changes nothing.
    constexpr editor::Range kEverything{{}, {SIZE_MAX, 0}};
    std::vector<editor::TextEdit> edits;
    for (const Field& step : params["contentChanges"].items()) {
      edits.push_back({step["range"] ? step["range"].range() : kEverything, step["text"].text()});
    }
    const Field version = params["textDocument"]["version"];
    document->version = version ? version.integer() : document->version;
    for (const editor::TextEdit& edit : edits) {
      document->text.apply(edit);
    }
    checker_.noteEdit(*uris_.fileOf(uri));
  }

  void close(const std::string& uri) {
    if (!documentAt(uri)) {
      return;
    }
    const Path real = *uris_.fileOf(uri);
    // Under the editor's own name for it. Those that other worlds find in it are sent again.
    publishFile(real, published_[real] = {});
    uris_.remove(uri);
    session_.documents.erase(real);
    checker_.noteOpenOrClose(real);
  }

  Channel channel_;
  std::deque<Message> inbox_;
  Phase phase_ = Phase::Starting;
  bool exited_ = false;
  ClientCapabilities client_;
  Uris uris_;
  editor::Session session_;
  editor::Checker checker_{session_};
  std::map<Path, Published> published_;
  Clock::time_point nextPoll_;
};

}  // namespace

Ending serve(int input, int output, const CompileOptions& flags, unsigned threads) {
  return Server(input, output, flags, threads).run();
}

}  // namespace worldc::lsp
