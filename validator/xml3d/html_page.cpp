#include <algorithm>
#include <exception>
#include <memory_resource>
#include <span>
#include <unordered_set>

#include <fmt/core.h>
#include <gumbo.h>

#include "worldc/format/support/text.h"
#include "worldc/validator/xml/markup.h"
#include "worldc/validator/xml/parse.h"
#include "worldc/validator/xml3d/dialect.h"
#include "worldc/validator/xml3d/html_depth.h"
#include "worldc/validator/xml3d/html_disguise.h"
#include "worldc/validator/xml3d/page.h"

namespace worldc::xml3d {
namespace {

struct TreeTooLarge : std::exception {};

/// HTML opens each unclosed formatting tag again in every later paragraph, so a small page can
/// have a huge tree. This is far more than any page without that needs.
std::size_t roomForTree(std::string_view text, const Limits& limits) {
  constexpr std::size_t kRoomPerByte = 256;
  constexpr std::size_t kRoomPerLevel = std::size_t{64} << 10;
  return text.size() * kRoomPerByte + limits.depth * kRoomPerLevel;
}

/// Gumbo's tree, in an arena: Gumbo itself would free it by a recursion as deep as the page.
class HtmlTree {
 public:
  /// Throws `TreeTooLarge`.
  HtmlTree(std::string_view text, const Limits& limits) : room_(roomForTree(text, limits)) {
    GumboOptions options = kGumboDefaultOptions;
    options.allocator = [](void* tree, std::size_t size) {
      return static_cast<HtmlTree*>(tree)->allocate(size);
    };
    options.deallocator = [](void*, void*) {};
    options.userdata = this;
    options.max_errors = 0;
    root_ = gumbo_parse_with_options(&options, text.data(), text.size())->root;
  }

  const GumboNode& root() const { return *root_; }

 private:
  void* allocate(std::size_t size) {
    if (size > room_) {
      throw TreeTooLarge();
    }
    room_ -= size;
    return arena_.allocate(size + 1);
  }

  std::size_t room_;
  std::pmr::monotonic_buffer_resource arena_;
  const GumboNode* root_;
};

template <class Item>
std::span<Item* const> itemsOf(const GumboVector& vector) {
  return {reinterpret_cast<Item* const*>(vector.data), vector.length};
}

std::span<GumboNode* const> childrenOf(const GumboNode& node) {
  return itemsOf<GumboNode>(node.v.element.children);
}

/// Gumbo 0.10 lets the end tag of any unknown element close any other, and nearly all of XML3D is
/// unknown to it. So its tree is only used to recover the tags, which `PageWriter` nests again.
class HtmlWalker {
 public:
  HtmlWalker(const Source& source, const ReadContext& context)
      : source_(source), context_(context), page_(source.text) {}

  /// Throws `TreeTooLarge`.
  std::optional<Page> walk() && {
    const HtmlTree tree(page_.text(), context_.limits);
    struct Step {
      const GumboNode* node;
      bool leaving;
    };
    for (std::vector<Step> steps{{&tree.root(), false}}; !steps.empty();) {
      const auto [node, leaving] = steps.back();
      steps.pop_back();
      if (leaving) {
        leave(node->v.element);
      } else if (node->type == GUMBO_NODE_ELEMENT) {
        if (!enter(*node)) {
          return std::nullopt;
        }
        steps.push_back({node, true});
        const auto children = childrenOf(*node);
        std::for_each(children.rbegin(), children.rend(), [&](const GumboNode* child) {
          steps.push_back({child, false});
        });
      } else if (node->type == GUMBO_NODE_COMMENT) {
        writer_.comment();
      } else if (node->type != GUMBO_NODE_TEMPLATE) {
        writer_.text(page_.reveal(node->v.text.text));
      }
    }
    return std::move(writer_).finish();
  }

 private:
  std::string_view inSource(const GumboStringPiece& piece) const {
    return page_.original({piece.data, piece.length});
  }

  std::string nameInTag(const GumboStringPiece& tag) const {
    return lowerCase(xml::tagName(inSource(tag)));
  }

  bool enter(const GumboNode& node) {
    const GumboElement& element = node.v.element;
    if (element.original_tag.length == 0) {
      return true;
    }
    const std::size_t offset = xml::offsetIn(source_.text, inSource(element.original_tag));
    if (!writer_.inScene()) {
      openedOutside_.insert(&element);
    }
    writer_.open(nameInTag(element.original_tag), offset);
    for (const GumboAttribute* attribute : itemsOf<GumboAttribute>(element.attributes)) {
      writer_.attribute(attribute->name, page_.reveal(attribute->value));
    }
    if (element.tag == GUMBO_TAG_STYLE && !childrenOf(node).empty()) {
      writer_.addStyleSheet(inSource(childrenOf(node).front()->v.text.original_text));
    }
    const bool tooDeep = writer_.depth() > context_.limits.depth + kFixedLevels;
    if (tooDeep) {
      context_.findings.report(xml::nestedTooDeeply({&source_, offset, 1}, context_.limits));
    }
    return !tooDeep;
  }

  void leave(const GumboElement& element) {
    const std::string_view endTag(element.original_end_tag.data, element.original_end_tag.length);
    if (element.tag == GUMBO_TAG_UNKNOWN || element.tag == GUMBO_TAG_DATA) {
      if (endTag.starts_with("</")) {
        writer_.close(nameInTag(element.original_end_tag));
      }
    } else if (element.original_tag.length > 0) {
      // HTML's own elements are nested rightly, and one that holds a scene also ends it.
      const bool aroundScene = openedOutside_.erase(&element) > 0;
      writer_.close(aroundScene ? "xml3d" : nameInTag(element.original_tag));
    }
  }

  const Source& source_;
  const ReadContext& context_;
  DisguisedPage page_;
  PageWriter writer_;
  std::unordered_set<const GumboElement*> openedOutside_;
};

}  // namespace

std::optional<Page> readHtmlPage(const Source& source, const ReadContext& context) {
  // The estimate is rough, and the walk holds scenes to the limit exactly.
  constexpr std::size_t kLeeway = 4;
  const Limits& limits = context.limits;
  if (const auto offset = findTagDeeperThan(kLeeway * (limits.depth + kFixedLevels), source.text)) {
    context.findings.report(xml::nestedTooDeeply({&source, *offset, 1}, limits));
    return std::nullopt;
  }
  try {
    return HtmlWalker(source, context).walk();
  } catch (const TreeTooLarge&) {
    context.findings.report({Code::LimitExceeded,
                             {&source},
                             fmt::format("the page's unclosed tags expand it past the limit of {}",
                                         byteSize(roomForTree(source.text, limits))),
                             "close tags such as <b> and <font>, or raise it with --max-depth"});
    return std::nullopt;
  }
}

std::string decodeHtmlEntity(std::string_view reference) {
  const std::string text = "<body>" + std::string(reference);
  const HtmlTree tree(text, {});
  return childrenOf(*childrenOf(tree.root()).back()).front()->v.text.text;
}

}  // namespace worldc::xml3d
