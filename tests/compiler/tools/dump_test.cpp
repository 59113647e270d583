#include "worldc/compiler/tools/dump/dump.h"

#include <limits>

#include "worldc/compiler/tools/json_writer.h"
#include "worldc/tests/support/catch.h"

using namespace worldc;

TEST_CASE("JSON has exact numbers and safe strings") {
  StringSink sink;
  JsonWriter json(sink);
  json.beginObject();
  json.key("numbers").beginArray(JsonWriter::Layout::Inline);
  json.number(0.1F);
  json.number(0.1 + 0.2);
  json.number(std::numeric_limits<double>::infinity());
  json.end();
  json.key("text").string("\"\\\n\xc3\xa9\xff");
  json.end();
  CHECK(sink.text ==
        "{\n  \"numbers\": [0.1, 0.30000000000000004, null],\n  \"text\": "
        "\"\\\"\\\\\\n\xc3\xa9\ufffd\"\n}\n");
}

TEST_CASE("a dump names entities by their paths") {
  World world;
  world.entities = {{.name = "barn"}, {.name = "lamp", .parent = entityAt(0), .kind = Light{}}};
  StringSink sink;
  dumpWorld(world, {}, sink);
  CHECK_THAT(sink.text, ContainsSubstring(R"("path": "/barn/lamp")"));
  CHECK_THAT(sink.text, ContainsSubstring(R"("parent": "/barn")"));
  CHECK_THAT(sink.text, ContainsSubstring(R"("kind": "light")"));
}
