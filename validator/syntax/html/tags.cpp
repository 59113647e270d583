#include "worldc/validator/syntax/html/tags.h"

#include <string>

#include "worldc/format/model/record.h"

namespace worldc::html {
namespace {

/// In the order of `Category`, with a space on each side of each name.
constexpr auto kMembers = words(
    " area base basefont bgsound br col embed frame hr image img input keygen link meta param "
    "source track wbr ",
    " iframe noembed noframes noscript plaintext script style xmp ", " textarea title ",
    " address applet article aside blockquote body button caption center colgroup dd details dir "
    "div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup html li "
    "listing main marquee menu nav object ol p pre search section select summary table tbody td "
    "template tfoot th thead tr ul ",
    " applet caption html marquee object table td template th ",
    " address article aside blockquote center dd details dialog dir div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li listing main menu nav ol p plaintext "
    "pre search section summary table ul xmp ",
    " h1 h2 h3 h4 h5 h6 ", " a b big code em font i nobr s small strike strong tt u ",
    " caption col colgroup tbody td tfoot th thead tr ", " html table template ", " math svg ",
    " desc foreignobject mi mn mo ms mtext title ",
    " b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img "
    "li listing menu meta nobr ol p pre ruby s small span strike strong sub sup table tt u ul "
    "var ",
    " dd dt li optgroup option p rb rp rt rtc ");
static_assert(kMembers.size() == static_cast<std::size_t>(Category::Count));

}  // namespace

Categories::Categories(std::string_view lowerCaseName) {
  const std::string word = " " + std::string(lowerCaseName) + " ";
  for (std::size_t i = 0; i < kMembers.size(); ++i) {
    bits_[i] = kMembers[i].find(word) != std::string_view::npos;
  }
}

}  // namespace worldc::html
