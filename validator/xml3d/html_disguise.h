#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace worldc::xml3d {

/// A page as Gumbo may safely see it. Gumbo 0.10 aborts on several kinds of markup within `<svg>`
/// and `<math>`, so those tags get another first letter, which makes them unknown elements.
class DisguisedPage {
 public:
  /// The page must outlive this.
  explicit DisguisedPage(std::string_view page);

  std::string_view text() const { return disguised_ ? *disguised_ : page_; }

  /// The stretch of the page that `part` of `text()` stands for.
  std::string_view original(std::string_view part) const;
  /// Undoes the disguise in decoded text, where what looked like a tag was none.
  std::string reveal(std::string decoded) const;

 private:
  std::string_view page_;
  std::optional<std::string> disguised_;
};

}  // namespace worldc::xml3d
