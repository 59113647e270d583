#include "worldc/format/file/container.h"
#include "worldc/format/support/failure.h"
#include "worldc/format/support/files.h"
#include "worldc/runtime/state/encoding.h"
#include "worldc/tests/fuzz/inputs.h"
#include "worldc/tests/fuzz/readers.h"
#include "worldc/tests/fuzz/uses.h"

namespace worldc::fuzz {
namespace {

std::string unsealed(const std::string& file) {
  const ContainerReader container(file, {});
  StringSink sections;
  sim::Encoder encoder(sections);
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
  for (sim::Decoder decoder(input); !decoder.rest().empty();) {
    const SectionLayout layout{decoder.read<std::uint32_t>(), decoder.read<SectionEncoding>()};
    const std::string_view content = decoder.readBytes(decoder.readLength());
    const auto bytes = std::as_bytes(std::span(content));
    sceneHash = sections.empty() ? digestOf(bytes) : sceneHash;
    sections.push_back(packSection(bytes, layout, 1));
  }
  return writeContainer(sceneHash, sections).bytes;
}

}  // namespace

bool fuzzWorld(std::string_view input) {
  try {
    std::string file = startsLikeWorld(input) ? std::string(input) : sealed(input);
    useWorld(unpackWorld(std::move(file), "input", kSmallLimits).world);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

Inputs sampleWorlds() {
  Inputs worlds;
  for (const char* sample : {"behaviours/pasture.veml", "fairground/fairground.veml",
                             "orchard/garden.veml", "orchard/orchard.html", "valley/valley.veml"}) {
    worlds.push_back(unsealed(packWorld(compiledSample(sample)).bytes));
  }
  worlds.push_back(sealed(worlds.front()));
  return worlds;
}

}  // namespace worldc::fuzz
