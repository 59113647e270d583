#pragma once

#include <string>
#include <string_view>

#include "worldc/format/model/world.h"

namespace worldc::publish {

/// The first lines of all that `writeVeml` gives.
inline constexpr std::string_view kPublishedStart =
    "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
    "<!-- Written by worldc export for WebVerse, which reads each transform as world coordinates.\n"
    "     Edit the source, and export it again. -->\n";

/// VEML 3.0 as WebVerse spells it. Behaviours, extras and derived ids are left out. The world must
/// have a background, and only VEML's kinds and transforms.
std::string writeVeml(const World& world);

/// Without the noise that composing transforms leaves.
std::string numberText(double number);

/// WebVerse refuses a file that has an old type name, such as `meshentity`, anywhere in its text.
/// `letterE` is another way to write an `e` there.
std::string hidingOldTypeNames(std::string text, std::string_view letterE);

}  // namespace worldc::publish
