// Runs world files with the runtime alone, and prints what pinned-hashes.txt holds.

#include <cstdlib>
#include <exception>
#include <filesystem>
#include <iostream>
#include <span>

#include "worldc/runtime/simulation.h"

namespace sim = worldc::sim;

int main(int argc, char** argv) try {
  constexpr std::uint64_t kTicks = 600;
  for (const std::filesystem::path world : std::span(argv + 1, argv + argc)) {
    const auto scene = sim::openScene(world);
    for (const sim::SimulationOptions& options :
         {sim::SimulationOptions{.seed = 1, .rate = 60}, {.seed = 2, .rate = 7}}) {
      sim::Simulation simulation(scene, options);
      simulation.step(kTicks);
      std::cout << world.stem().string() << " --seed " << options.seed << " --rate " << options.rate
                << " --ticks " << kTicks << ' ' << simulation.hash().hex() << '\n';
    }
  }
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
