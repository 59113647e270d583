#pragma once

#include <map>
#include <string>
#include <vector>

#include "worldc/compiler/compiler.h"
#include "worldc/format/model/drawing.h"
#include "worldc/tests/support/catch.h"
#include "worldc/tests/support/findings_text.h"

namespace worldc::test {

/// A mesh as it is drawn, with all its numbers as floats.
struct FlatMesh {
  Part part;
  std::string material;
  Matrix matrix;
  std::map<std::string, std::vector<float>> fields;

  Vec3 at(Vec3 point = {}) const { return transformPoint(matrix, point); }
};

inline std::vector<FlatMesh> meshesOf(const Compilation& compilation) {
  INFO(wordingOf(compilation.diagnostics));
  REQUIRE(compilation.world);
  const Library& library = compilation.world->library;
  std::vector<FlatMesh> meshes;
  forEachDrawnPart(*compilation.world, [&](const DrawnPart& drawn) {
    FlatMesh mesh{library[drawn.part], drawn.material ? library[drawn.material].name : "",
                  drawn.matrix};
    for (const Ref<Field> ref : mesh.part.fields.items) {
      const Array& values = library[ref].frames.front().values;
      std::vector<float>& numbers = mesh.fields[library[ref].name];
      numbers.assign(values.floats().begin(), values.floats().end());
      numbers.insert(numbers.end(), values.ints().begin(), values.ints().end());
      for (const std::byte flag :
           values.scalar() == Scalar::Byte ? values.bytes() : std::span<const std::byte>()) {
        numbers.push_back(std::to_integer<std::uint8_t>(flag));
      }
    }
    meshes.push_back(std::move(mesh));
  });
  return meshes;
}

/// `$` stands for the position of one triangle.
inline std::string xml3dText(const std::string& body) {
  std::string text = "<xml3d>";
  for (const char c : body) {
    text += c == '$' ? "<float3 name='position'>0 0 0 1 0 0 0 1 0</float3>" : std::string(1, c);
  }
  return text + "</xml3d>";
}

inline Compilation compileXml3d(const std::string& body, const char* name = "scene.xml",
                                Goal goal = Goal::Build) {
  return Compiler({}).compile({name, xml3dText(body), {.goal = goal}});
}

inline std::vector<FlatMesh> draw(const std::string& body) { return meshesOf(compileXml3d(body)); }

inline bool near(Vec3 a, Vec3 b) { return length(a - b) < 1e-6; }

/// A scene, each of its findings as `severity:code`, and some of their wording.
struct SceneFault {
  std::string body;
  std::string findings;
  std::string wording;
};

inline std::string gradesOf(const Compilation& compilation) {
  std::string grades;
  for (const Diagnostic& one : compilation.diagnostics) {
    grades += fmt::format("{}{}:{}", grades.empty() ? "" : " ", wordFor(one.severity),
                          infoOf(one.code).name);
  }
  return grades;
}

inline void checkSceneFaults(const std::vector<SceneFault>& faults,
                             const char* name = "scene.xml") {
  for (const SceneFault& fault : faults) {
    const Compilation compilation = compileXml3d(fault.body, name, Goal::Check);
    INFO(fault.body << "\n" << wordingOf(compilation.diagnostics));
    CHECK(gradesOf(compilation) == fault.findings);
    CHECK_THAT(wordingOf(compilation.diagnostics), ContainsSubstring(fault.wording));
  }
}

}  // namespace worldc::test
