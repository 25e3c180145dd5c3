#include "judge/workflows/contest/student_sources.hpp"

#include <strings.h>

#include <algorithm>
#include <array>

#include "checkers/text.hpp"
#include "judge/system/files.hpp"
#include "judge/toolchain/project.hpp"
#include "judge/toolchain/scan.hpp"

namespace gavel {
namespace {

/// Whether a script in JavaScript or Ruby loads the file of this stem.
bool is_required_by(std::string_view text, const std::string& stem) {
  return std::ranges::any_of(std::array{"/", "_relative '", "_relative \""}, [&](const char* before) {
    return std::ranges::any_of(std::array{"'", "\"", "."}, [&](const char* after) {
      return text.find(before + stem + after) != std::string_view::npos;
    });
  });
}

}  // namespace

const Language* StudentSources::language_of(const StudentFile& file) const {
  const auto found = std::ranges::find_if(
      languages_, [&](const Language& language) { return has_extension(file.name, language.extensions); });
  return found == languages_.end() || is_clutter(file.name.filename()) ? nullptr : &*found;
}

std::string_view StudentSources::text_of(const StudentFile& file) const {
  const auto [known, is_new] = texts_.try_emplace(&file);
  if (is_new && file.fault.empty() && fs::file_size(file.real) <= kLargestSource.count)
    known->second = Blob(clean_text(read_file(file.real).view()));
  return known->second.view();
}

bool StudentSources::lacks_entry(const StudentFile& file) const {
  // What cannot be read may well be the program.
  return file.fault.empty() && !is_utf16(text_of(file)) && !has_entry(text_of(file), *language_of(file));
}

const StudentFile* StudentSources::included_file(const std::string& name, const StudentFile& from) const {
  // Python looks in the folder where the program starts, which may be any of those above.
  for (fs::path folder = from.name; !folder.empty();) {
    folder = folder.parent_path();
    const auto exact = std::ranges::find(files_, (folder / name).lexically_normal(), &StudentFile::name);
    if (exact != files_.end() && (folder == from.name.parent_path() || !is_header(name))) return &*exact;
  }
  // As in any project, a header is found in another folder or case of letters if only one has its name.
  const std::string wanted = name.substr(name.find_last_of("/\\") + 1);
  const auto has_that_name = [&](const StudentFile& file) {
    return is_header(file.name) && ::strcasecmp(file.name.filename().c_str(), wanted.c_str()) == 0;
  };
  return std::ranges::count_if(files_, has_that_name) == 1 ? &*std::ranges::find_if(files_, has_that_name)
                                                           : nullptr;
}

StudentSources::Files StudentSources::used_by(const StudentFile& file, const Language& language) const {
  Files used;
  for (const Import& import : find_imports(text_of(file), language.imports)) {
    if (const StudentFile* found = import.local ? included_file(import.name, file) : nullptr)
      used.push_back(found);
  }
  if (language.imports == Imports::python) {
    const auto package =
        std::ranges::find(files_, file.name.parent_path() / "__init__.py", &StudentFile::name);
    if (package != files_.end()) used.push_back(&*package);
    return used;
  }
  Files libraries;
  for (const StudentFile& other : files_) {
    if (&other == &file || language_of(other) != &language) continue;
    const std::string stem = stem_of_file(other.name);
    // util.c goes with util.h. In other languages a file is used by its name.
    const bool is_named =
        language.imports == Imports::c
            ? is_header(file.name) && ::strcasecmp(stem.c_str(), stem_of_file(file.name).c_str()) == 0
        : language.entry.empty() ? is_required_by(text_of(file), stem)
                                 : mentions(text_of(file), stem);
    if (is_named && (language.entry.empty() || lacks_entry(other))) libraries.push_back(&other);
  }
  // Each problem's folder may have its own copy of a library.
  for (const StudentFile* library : libraries) {
    const auto is_nearer_copy = [&](const StudentFile* other) {
      return other != library && other->name == file.name.parent_path() / library->name.filename();
    };
    if (std::ranges::none_of(libraries, is_nearer_copy)) used.push_back(library);
  }
  return used;
}

StudentSources::Files StudentSources::programs_among(Files sources, bool has_grader) const {
  if (sources.size() < 2) return sources;
  narrow(sources, [](const StudentFile* file) { return usual_name(file->name).stem() == file->name.stem(); });
  narrow(sources, [&](const StudentFile* file) { return lacks_entry(*file) == has_grader; });
  narrow(sources, [](const StudentFile* file) { return !is_named_as_test(file->name); });
  std::set<const StudentFile*> imported;
  for (const StudentFile* file : sources) {
    for (const StudentFile* used : used_by(*file, *language_of(*file))) {
      if (used != file) imported.insert(used);
    }
  }
  narrow(sources, [&](const StudentFile* file) {
    return !imported.contains(file) && file->name.stem() != "__init__";
  });
  const auto contents = [&](const StudentFile* main) {
    std::vector<std::string_view> texts;
    for (const StudentFile* file : program_of(*main, {})) texts.push_back(text_of(*file));
    return texts;
  };
  Files distinct;
  for (const StudentFile* file : sources) {
    const auto is_copy = [&](const StudentFile* other) {
      return !text_of(*file).empty() && text_of(*file) == text_of(*other) &&
             language_of(*file) == language_of(*other) && contents(file) == contents(other);
    };
    if (std::ranges::none_of(distinct, is_copy)) distinct.push_back(file);
  }
  return distinct;
}

StudentSources::Files StudentSources::program_of(const StudentFile& main, const Files& beside) const {
  const Language& language = *language_of(main);
  Files program{&main};
  const auto add = [&](const StudentFile* file) {
    if (std::ranges::count(program, file) == 0) program.push_back(file);
  };
  for (const StudentFile* file : beside) {
    if (language_of(*file) == &language && lacks_entry(*file) && !is_named_as_test(file->name)) add(file);
  }
  for (std::size_t next = 0; next < program.size(); ++next)
    std::ranges::for_each(used_by(*program[next], language), add);
  return program;
}

}  // namespace gavel
