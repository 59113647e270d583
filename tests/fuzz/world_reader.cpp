#include "worldc/format/file/container.h"
#include "worldc/format/file/invariants.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/state/encoding.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/readers.h"
#include "worldc/tests/fuzz/target.h"
#include "worldc/tests/fuzz/uses.h"
#include "worldc/tests/support/entity_answers.h"

namespace worldc::fuzz {
namespace {

std::string unsealed(const std::string& file) {
  const ContainerReader container(file, {});
  StringSink sections;
  sim::Encoder encoder(sections);
  encoder.write(container.summary().formatVersion == 1);
  for (std::size_t i = 0; i < container.summary().sections.size(); ++i) {
    encoder.write(container.layout(i).partCount);
    encoder.write(container.layout(i).encoding);
    encoder.writeList(container.inflate(i));
  }
  encoder.flush();
  return sections.text;
}

std::string sealed(std::string_view input) {
  std::vector<PackedSection> sections;
  Digest sceneHash;
  sim::Decoder decoder(input);
  const WorldFormat format = decoder.read<bool>() ? WorldFormat::Records : WorldFormat::Columns;
  while (!decoder.rest().empty()) {
    const SectionLayout layout{decoder.read<std::uint32_t>(), decoder.read<SectionEncoding>()};
    const std::string_view content = decoder.readBytes(decoder.readLength());
    const auto bytes = std::as_bytes(std::span(content));
    sceneHash = sections.empty() ? digestOf(bytes) : sceneHash;
    sections.push_back(packSection(bytes, layout, 1));
  }
  return writeContainer(format, sceneHash, sections).bytes;
}

/// Format 2 is checked without building the world, and must refuse all that format 1 does.
void checkAsFormat1(const World& world) {
  try {
    checkInvariants(world, kSmallLimits);
  } catch (const std::runtime_error&) {
    require(false, "a world that opens has every invariant");
  }
}

}  // namespace

bool fuzzWorld(std::string_view input) {
  try {
    std::string file = startsLikeWorld(input) ? std::string(input) : sealed(input);
    const std::unique_ptr<WorldView> view = viewWorld(std::move(file), "input", kSmallLimits).view;
    require(test::answersOf(view->entities()) == test::answersOf(*tableOf(view->world().entities)),
            "a world gives the same answers in place as when it is built");
    checkAsFormat1(view->world());
    useWorld(view->world());
    return true;
  } catch (const Failure&) {
    return false;
  }
}

Inputs sampleWorlds() {
  Inputs worlds;
  for (const char* sample : {"behaviours/pasture.veml", "fairground/fairground.veml",
                             "orchard/garden.veml", "orchard/orchard.html", "valley/valley.veml"}) {
    const World world = compiledSample(sample);
    for (const WorldFormat format : {WorldFormat::Columns, WorldFormat::Records}) {
      worlds.push_back(unsealed(packWorld(world, format).bytes));
    }
  }
  worlds.push_back(sealed(worlds.front()));
  return worlds;
}

}  // namespace worldc::fuzz
