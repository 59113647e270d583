#include "worldc/compiler/publish/publish.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "worldc/compiler/publish/entities.h"
#include "worldc/compiler/publish/veml_writer.h"
#include "worldc/compiler/veml/metadata.h"
#include "worldc/format/media/gltf_model.h"
#include "worldc/format/media/media_format.h"
#include "worldc/format/model/walk.h"
#include "worldc/format/support/text.h"
#include "worldc/format/support/url.h"

namespace worldc::publish {
namespace {

bool isNamedAsModel(std::string_view url) {
  const std::optional<MediaFormat> format = formatClaimedBy(pathOfUrl(url));
  return format && isModel(*format);
}

/// The embedded files that neither the world nor a model of it names.
std::vector<std::string> urlsOfOtherFiles(const World& world) {
  std::set<std::string> named;
  forEachWithin<Url>(world, [&](const Url& url) { named.insert(fileNameOfUrl(url.text)); });
  std::vector<std::string> urls;
  for (const EmbeddedFile& file : world.files) {
    urls.push_back(
        percentEncode(file.name, [](char c) { return c == '%' || c == '?' || c == '#'; }));
    try {
      if (isNamedAsModel(urls.back())) {
        const GltfModel model(file.content.chars());
        for (const GltfFile& part : model.files()) {
          named.insert(fileNameOfUrl(resolveUrl(folderOfUrl(urls.back()), part.url)));
        }
      }
    } catch (const BadMedia&) {
      continue;  // It is noted if anything uses it.
    }
  }
  std::erase_if(urls, [&](const std::string& url) { return named.contains(fileNameOfUrl(url)); });
  return urls;
}

class Publisher {
 public:
  explicit Publisher(const Input& input) : input_(input) {}

  Site run() && {
    for (Script& script : world_.metadata.scripts) {
      script.url = files_.add(script.url, Fetcher::ScriptLoader);
    }
    input_.world.handedness == Handedness::Left ? addEntities() : addScene();
    convertMetadata();
    convertBackground();
    std::ranges::for_each(world_.entities, [&](Entity& entity) { convertValues(entity); });
    const std::vector<Url> moved = addFurtherFiles();
    relinkCode();
    Site site{writeVeml(world_), files_.take(), world_.entities.size()};
    for (const Url& url : moved) {
      if (!files_.wasRelinked(url)) {
        omissions_.note(fmt::format(
            "{} has another name in the site, so code that computes its name will not find it",
            quote(url.text)));
      }
    }
    site.omissions = omissions_.sentences();
    return site;
  }

 private:
  void addEntities() {
    auto [entities, setup] = entitiesForPlayer(input_, models_, files_, omissions_);
    world_.entities = std::move(entities);
    noteExtras(input_.world.extras);
    omissions_.noteAll(input_.keyframes.omissions);
    if (!setup.empty()) {
      std::vector<Script>& scripts = world_.metadata.scripts;
      scripts.insert(scripts.begin(),
                     {.code = "\n// What WebVerse's loader leaves undone.\n" + setup});
    }
  }

  void addScene() {
    const Url model = models_.ofScene();
    world_.entities.push_back({.name = "scene", .kind = Mesh{{model, {model}}}});
    for (const Entity& entity : input_.world.entities) {
      if (!entity.behaviours.empty()) {
        omissions_.note("an entity's behaviours are omitted: WebVerse does not run them");
      }
    }
  }

  void noteExtras(std::span<const Extra> extras) {
    for (const Extra& extra : extras) {
      omissions_.note(
          fmt::format("{} is omitted: VEML 3.0 has no place for it", quote(extra.path)));
    }
  }

  void convertMetadata() {
    Metadata& metadata = world_.metadata;
    metadata.title = trim(metadata.title).empty() ? input_.name : metadata.title;
    const auto omitUnless = [&](bool keeps, std::string_view what, std::string_view why) {
      if (!keeps) {
        omissions_.note(fmt::format("{} is omitted: {}", what, why));
      }
      return !keeps;
    };
    std::erase_if(metadata.capabilities, [&](const std::string& word) {
      return omitUnless(std::ranges::count(veml::knownCapabilities(), word) != 0,
                        "the capability " + quote(word), "WebVerse does not know it");
    });
    std::erase_if(metadata.inputEvents, [&](const InputEvent& event) {
      return omitUnless(!event.input.empty() && !event.event.empty(), "an input event",
                        "it is incomplete");
    });
    std::erase_if(metadata.synchronizationServices, [&](const SynchronizationService& service) {
      return omitUnless(service.type && !service.address.empty(),
                        "the synchronisation service " + quote(service.id),
                        "it needs a known type and an address");
    });
  }

  void convertBackground() {
    std::optional<Background>& background = world_.environment.background;
    background = background.value_or(PlainBackground{Color::White});
    if (auto* panorama = std::get_if<Panorama>(&*background)) {
      panorama->image = files_.add(panorama->image, Fetcher::Cache);
    } else if (auto* sky = std::get_if<ProceduralSky>(&*background)) {
      sky->starTextureUri = files_.add(sky->starTextureUri, Fetcher::Cache);
      sky->cloudsTextureUri = files_.add(sky->cloudsTextureUri, Fetcher::Cache);
    }
  }

  /// Each of these would keep WebVerse from loading the entity, or from showing it.
  void convertValues(Entity& entity) {
    constexpr float kUsualFontSize = 12;
    noteExtras(entity.extras);
    const auto& services = world_.metadata.synchronizationServices;
    if (!entity.synchronizer.empty() &&
        std::ranges::count(services, entity.synchronizer, &SynchronizationService::id) == 0) {
      entity.synchronizer.clear();
    }
    if (auto* text = std::get_if<Text>(&entity.kind); text && text->fontSize < 1) {
      text->fontSize = text->fontSize > 0 ? 1 : kUsualFontSize;
      omissions_.note(
          fmt::format("a text gets the font size {}: WebVerse shows none below 1", text->fontSize));
    }
  }

  /// Gives those that could not keep their names.
  std::vector<Url> addFurtherFiles() {
    std::vector<Url> moved;
    for (const std::string& text :
         input_.furtherUrls ? *input_.furtherUrls : urlsOfOtherFiles(input_.world)) {
      const Url url{text};
      if (!input_.world.fileAt(text)) {
        continue;
      }
      if (lowerCase(pathOfUrl(text)).ends_with(".veml")) {
        omissions_.note(fmt::format("{} is omitted: publish each world with an export of its own",
                                    quote(text)));
      } else if (isNamedAsModel(text)) {
        models_.ofFile(url);
      } else {
        files_.add(url, Fetcher::Any);
      }
      if (files_.hasMoved(url) && !text.starts_with("../")) {
        moved.push_back(url);
      }
    }
    return moved;
  }

  void relinkCode() {
    const auto relink = [&](std::string& code) { code = files_.relinked(code); };
    std::ranges::for_each(world_.metadata.scripts, relink, &Script::code);
    std::ranges::for_each(world_.metadata.inputEvents, relink, &InputEvent::event);
    for (Entity& entity : world_.entities) {
      if (auto* button = std::get_if<Button>(&entity.kind)) {
        relink(button->onClickEvent);
      }
    }
  }

  const Input& input_;
  World world_{.metadata = input_.world.metadata, .environment = input_.world.environment};
  Omissions omissions_;
  SiteFiles files_{input_.world};
  Models models_{input_, files_, omissions_};
};

}  // namespace

Site makeSite(const Input& input) { return Publisher(input).run(); }

}  // namespace worldc::publish
