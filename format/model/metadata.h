#pragma once

// What a world asks of its player. Scripts and events are carried, never run.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "worldc/format/model/geometry.h"
#include "worldc/format/model/values.h"

namespace worldc {

/// Either a file or code.
struct Script {
  Url url;
  std::string code;
  WORLDC_RECORD(Script, url, code)
};

struct InputEvent {
  std::string input;
  std::string event;
  WORLDC_RECORD(InputEvent, input, event)
};

enum class VrPointer : std::uint8_t { None, Teleport, Ui };
constexpr auto wordsOf(VrPointer /*tag*/) { return words("none", "teleport", "ui"); }

enum class TurnLocomotion : std::uint8_t { None, Smooth, Snap };
constexpr auto wordsOf(TurnLocomotion /*tag*/) { return words("none", "smooth", "snap"); }

/// An absent flag leaves the player's own setting alone.
struct ControlFlags {
  std::optional<VrPointer> leftVrPointer;
  std::optional<VrPointer> rightVrPointer;
  std::optional<bool> leftVrPoker;
  std::optional<bool> rightVrPoker;
  std::optional<bool> leftHandInteraction;
  std::optional<bool> rightHandInteraction;
  std::optional<TurnLocomotion> turnLocomotion;
  std::optional<bool> joystickMotion;
  std::optional<bool> leftGrabMove;
  std::optional<bool> rightGrabMove;
  std::optional<bool> twoHandedGrabMove;
  std::optional<bool> gravityEnabled;
  std::optional<bool> wasdMotionEnabled;
  std::optional<bool> mouseLookEnabled;
  std::optional<bool> jumpEnabled;
  std::optional<float> movementSpeed;
  std::optional<float> lookSpeed;
  std::string avatarEntity;  ///< An entity's name.
  std::optional<Vec3> rigOffset;
  WORLDC_RECORD(ControlFlags, leftVrPointer, rightVrPointer, leftVrPoker, rightVrPoker,
                leftHandInteraction, rightHandInteraction, turnLocomotion, joystickMotion,
                leftGrabMove, rightGrabMove, twoHandedGrabMove, gravityEnabled, wasdMotionEnabled,
                mouseLookEnabled, jumpEnabled, movementSpeed, lookSpeed, avatarEntity, rigOffset)
};

enum class SynchronizationProtocol : std::uint8_t { Vss, Wsync };
constexpr auto wordsOf(SynchronizationProtocol /*tag*/) { return words("vss", "wsync"); }

struct SynchronizationService {
  std::optional<SynchronizationProtocol> type;
  std::string address;
  std::string id;
  std::string session;
  std::string tag;
  WORLDC_RECORD(SynchronizationService, type, address, id, session, tag)
};

enum class RealityMode : std::uint8_t { Vr, Ar, Hybrid };
constexpr auto wordsOf(RealityMode /*tag*/) { return words("vr", "ar", "hybrid"); }

struct Metadata {
  std::string title;
  std::optional<RealityMode> mode;
  std::vector<std::string> capabilities;
  std::vector<Script> scripts;
  std::vector<InputEvent> inputEvents;
  ControlFlags controlFlags;
  std::vector<SynchronizationService> synchronizationServices;
  WORLDC_RECORD(Metadata, title, mode, capabilities, scripts, inputEvents, controlFlags,
                synchronizationServices)
};

}  // namespace worldc
