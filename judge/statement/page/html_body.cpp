#include "judge/statement/page/html_body.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <openssl/evp.h>

#include <algorithm>
#include <map>

#include "checkers/text.hpp"
#include "judge/cache/hash.hpp"
#include "judge/infer/text/matching.hpp"
#include "judge/statement/page/drawings.hpp"
#include "judge/statement/page/typesetter.hpp"
#include "judge/statement/source/escaping.hpp"
#include "judge/statement/source/labels.hpp"
#include "judge/system/files.hpp"

namespace gavel::statement {
namespace {

/// Commands for the layout that take no argument. Pandoc would drop any braces that follow them too.
constexpr std::string_view kPlainLayout =
    R"(\\(?:(?:no)?indent|centering|ragged(?:right|left)|vfill|(?:small|med|big)skip|(?:new|clear)page)"
    R"(|(?:no)?pagebreak|relax|sloppy|protect|allowbreak|strut|leavevmode|selectfont)(?![a-zA-Z]))";

/// What pandoc may skip, because it only places or sizes other things.
constexpr std::string_view kLayoutOnly =
    R"(^(?:[\d.]+ ?[a-z]{2}|[\d. ]*\\[a-z]+width|\\(?:tiny|(?:script|footnote|normal)size|small|[lL]arge|LARGE)"
    R"(|[hH]uge|rm|sf|normalfont|hline|par|[hv]skip[^{]*|(?:vspace\*?|cline|usetikzlibrary)\{[^{}]*\})"
    R"(|(?:set|addto)length(?:\{[^{}]*\}|\\\w+)\{[^{}]*\}|(?:tikzset|tikzstyle|definecolor)(?s:.*))"
    R"(|(?:begin|end)\{(?:center|centering|flushleft|flushright|minipage|small|footnotesize|aside)\}.*))\s*$)";

std::string address_of(const Picture& picture) {
  const std::string_view bytes = picture.bytes.view();
  std::string encoded((bytes.size() + 2) / 3 * 4 + 1, '\0');
  const int size =
      EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                      reinterpret_cast<const unsigned char*>(bytes.data()), static_cast<int>(bytes.size()));
  encoded.resize(static_cast<std::size_t>(size));
  const std::string kind = fs::path(picture.name).extension().string().substr(1);
  return "data:image/" + (kind == "jpg" ? "jpeg" : kind == "svg" ? "svg+xml" : kind) + ";base64," + encoded;
}

class HtmlConverter {
 public:
  HtmlConverter(const Sheet& sheet, Runner& runner)
      : sheet_(sheet),

        pandoc_(runner, "pandoc", "pandoc", "a web page"),
        token_("gavel" + hash_of(sheet.body.latex + sheet.body.latex_title).substr(0, 24)) {}

  HtmlBody convert(const std::string& prefix, const std::function<std::string(std::size_t)>& sample) const {
    // A paragraph of one word, which no statement can hold, keeps the place of each sample.
    const std::string body = with_samples(
        sheet_, [&](std::size_t index) { return fmt::format("\n{{}}\n\n{}x{}\n\n", token_, index); });
    const std::string latex = template_named("html_commands.tex") + "\n" + token_ + sheet_.body.latex_title +
                              token_ + "\n\n" + for_pandoc(body);
    const RunResult result =
        pandoc_.run({"--from=latex", "--to=html5", "--mathml", "--wrap=none", "--no-highlight", "--sandbox",
                     "--shift-heading-level-by=1", "--id-prefix=" + prefix, "--log=log.json"},
                    Blob(latex));
    if (!result.succeeded()) refuse_failure(result);
    check_log(file_of(result, "log.json").view());
    const std::string html =
        infer::replaced(with_safe_links(with_pictures(result.output.view())), token_ + "br", "<br>");
    const auto title = infer::search(html, "(?s)^<p>" + token_ + "(.*?)" + token_ + "</p>");
    if (!title) throw UserError({sheet_.body.file}, "the title cannot be put on a web page");
    std::size_t placed = 0;
    std::string text = rewritten(std::string_view(html).substr(title->end), "<p>" + token_ + R"(x(\d+)</p>)",
                                 [&](const RegexMatch& place) {
                                   ++placed;
                                   return sample(std::stoul(place[1]));
                                 });
    if (placed != sheet_.samples.size())
      throw UserError({sheet_.body.file}, "the samples cannot stand where the statement puts them");
    return {(*title)[1], std::move(text)};
  }

 private:
  /// Rewrites what pandoc would drop without a word. It shows only the pictures and the caption of a figure,
  /// so figures become plain blocks, which are numbered here.
  std::string for_pandoc(const std::string& latex) const {
    std::map<std::string, int> numbers;
    int figures = 0;
    bool in_figure = false;
    const std::string skip(kSkipVerbatim);
    std::string plain = rewritten(
        latex,
        skip + R"(\\caption\*?\s*(?:\[[^\]]*\])?|\\label\{([^{}]*)\}|(\\end\{(?:figure|wrapfigure|table)))",
        [&](const RegexMatch& part) {
          if (!part[3].empty()) {
            if (in_figure) numbers[part[3]] = figures;
            return std::string();
          }
          in_figure = part[4].empty();
          return in_figure
                     ? fmt::format("\n\n{} {}: ", latex_text(label(sheet_.language, "figure")), ++figures)
                     : part[0];
        });
    plain = rewritten(plain, skip + R"(\\(?:ref|((?:eq|page|auto|c|C|name|v)ref|cite[pt]?))\{([^{}]*)\})",
                      [&](const RegexMatch& part) {
                        if (!part[3].empty() || !numbers.contains(part[4]))
                          refuse(part[0], "a web page can refer only to a figure, and " +
                                              printable(part[0], 60) + " does not");
                        return std::to_string(numbers.at(part[4]));
                      });
    plain = infer::replaced(plain, skip + R"(\\\\(*SKIP)(*F)|)" + std::string(kPlainLayout), "{}");
    plain =
        infer::replaced(plain, skip + R"(\\item\s*\[((?:[^\]{}]|\{[^{}]*\})*)\])", "\\item{} \\textbf{$3} ");
    plain = infer::replaced(plain, skip + R"(\\(begin|end)\{description\})", "\\$3{itemize}");
    // Pandoc would drop these, and so join the words around them.
    plain = infer::replaced(plain, skip + R"(\\\\(*SKIP)(*F)|\\newline(?![a-zA-Z]))", token_ + "br ");
    plain = infer::replaced(
        plain, skip + R"(\\\\(*SKIP)(*F)|\\(?:hfill|q?quad)(?![a-zA-Z])|\\hspace\*?\{[^{}]*\})", "\\ \\ {}");
    plain = infer::replaced(plain, skip + R"(\\(begin|end)\{(?:figure|table)\*?\}(?:\[[^\]]*\])?)",
                            "\\$3{center}");
    return infer::replaced(
        plain,
        skip + R"(\\(begin|end)\{wrapfigure\}(?:(?:\[[^\]]*\])?\{[a-zA-Z]\}(?:\[[^\]]*\])?\{[^{}]*\})?)",
        "\\$3{aside}");
  }

  /// Names the line of the statement that has the start of `text`.
  [[noreturn]] void refuse(const std::string& text, const std::string& message,
                           const std::string& hint = {}) const {
    const Blob source = read_text(sheet_.body.file);
    const std::size_t found =
        text.empty() ? std::string::npos : source.view().find(text.substr(0, text.find('\n')));
    throw UserError({sheet_.body.file, found == std::string::npos ? 0 : line_at(source.view(), found)},
                    message, hint);
  }

  [[noreturn]] void refuse_failure(const RunResult& result) const {
    // Pandoc's line numbers are not those of the statement, but it quotes the line.
    const auto error = infer::search(result.errors, R"((?m)^(unexpected .*)\n(?:expecting .*\n)?(.*))");
    if (!error) refuse("", pandoc_.failure(result));
    refuse((*error)[2], "pandoc cannot read this LaTeX: " + printable((*error)[1], 80) + " in '" +
                            printable((*error)[2], 60) + "'");
  }

  void check_log(std::string_view log) const {
    for (const nlohmann::json& entry : nlohmann::json::parse(log)) {
      const auto member = [&](const char* key) {
        return entry.contains(key) && entry[key].is_string() ? entry[key].get<std::string>() : "";
      };
      const std::string type = member("type");
      const std::string text = member("contents") + member("path");
      if (type == "CouldNotConvertTeXMath") {
        const auto cause = infer::search(member("message"), R"(unexpected .*)");
        refuse(text, "the formula '" + printable(text, 60) + "' cannot be put on a web page" +
                         (cause ? ": " + printable((*cause)[0], 80) : ""));
      }
      if (type == "CouldNotLoadIncludeFile" || (type == "SkippedContent" && !infer::has(text, kLayoutOnly)))
        refuse(text, "'" + printable(text, 60) + "' cannot be put on a web page",
               "make a PDF, or put a picture in its place");
    }
  }

  std::string with_pictures(std::string_view html) const {
    return rewritten(
        html, R"re(<(?:img|embed|video|audio)\s+src="([^"]*)"([^>]*)>)re", [&](const RegexMatch& tag) {
          const std::vector<Picture>& pictures = sheet_.body.pictures;
          const auto picture = std::ranges::find(pictures, tag[1], &Picture::name);
          if (picture == pictures.end())
            refuse(tag[1], "the picture '" + printable(tag[1], 60) + "' was not found",
                   "write out its whole name");
          const auto width = infer::search(tag[2], R"(width:[\d.]+(?:%|[a-z]{2}))");
          return fmt::format(R"(<img src="{}" alt="{}"{}>)", address_of(*picture),
                             html_text(picture->description), width ? " style=\"" + (*width)[0] + "\"" : "");
        });
  }

  /// A link may lead only to the web or to a place on the page.
  static std::string with_safe_links(std::string_view html) {
    return infer::replaced(html, R"re(<a href="(?!#|(?i:https?://|mailto:))[^"]*")re", "<a");
  }

  const Sheet& sheet_;

  Typesetter pandoc_;
  std::string token_;
};

}  // namespace

HtmlBody html_body(const Sheet& sheet, const std::string& prefix,
                   const std::function<std::string(std::size_t)>& sample, Runner& runner) {
  return HtmlConverter(with_pictures_for_the_web(sheet, runner), runner).convert(prefix, sample);
}

std::string html_text(std::string_view text) {
  return rewritten(text, R"([&<>"])",
                   [](const RegexMatch& found) { return fmt::format("&#{};", int{found[0][0]}); });
}

}  // namespace gavel::statement
