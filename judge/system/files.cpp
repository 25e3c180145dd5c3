#include "judge/system/files.hpp"

#include <fcntl.h>
#include <glob.h>
#include <sys/stat.h>

#include <algorithm>

#include "checkers/text.hpp"

namespace gavel {
namespace {

constexpr Bytes kLargestFile = mib(2048);

Descriptor create(const fs::path& file, int flags) {
  if (file.has_parent_path()) fs::create_directories(file.parent_path());
  return Descriptor(::open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC | flags, 0666));
}

/// A file that cannot be filled is removed. `name` is what the error calls it.
void fill(const Descriptor& descriptor, const fs::path& file, std::string_view bytes, const fs::path& name) {
  const std::string what = "cannot write " + name.string();
  checked(descriptor.get(), what);
  try {
    descriptor.write_all(bytes, what);
  } catch (const std::system_error&) {
    if (fs::is_regular_file(fs::symlink_status(file))) ::unlink(file.c_str());
    throw;
  }
}

void refuse_utf16(const Blob& bytes, const std::string& name) {
  if (is_utf16(bytes.view())) throw UserError({name}, "the file is saved as UTF-16", "save it as UTF-8");
}

}  // namespace

Blob read_file(const fs::path& file) {
  try {
    return Blob::of(Descriptor(checked(::open(file.c_str(), O_RDONLY | O_CLOEXEC), "open")), kLargestFile);
  } catch (const std::length_error& error) {
    throw UserError({file.string()}, std::string("cannot be read: ") + error.what());
  } catch (const std::system_error& error) {
    throw UserError({file.string()}, "cannot be read: " + error.code().message());
  }
}

Blob read_unless_utf16(const fs::path& file) {
  Blob bytes = read_file(file);
  refuse_utf16(bytes, file);
  return bytes;
}

Blob read_text(const fs::path& file) { return as_clean_text(read_file(file), file.string()); }

Blob as_clean_text(Blob bytes, const std::string& name) {
  refuse_utf16(bytes, name);
  return is_clean(bytes.view()) ? std::move(bytes) : Blob(clean_text(bytes.view()));
}

void write_file(const fs::path& file, std::string_view bytes) {
  fill(create(file, O_TRUNC), file, bytes, file);
}

void replace_file(const fs::path& file, std::string_view bytes) {
  const fs::path draft = file.parent_path() / (".gavel-draft-" + std::to_string(::gettid()));
  const Descriptor descriptor = create(draft, O_TRUNC);
  if (struct stat old{}; descriptor && ::stat(file.c_str(), &old) == 0)
    ::fchmod(descriptor.get(), old.st_mode);
  fill(descriptor, draft, bytes, file);
  if (::rename(draft.c_str(), file.c_str()) == 0) return;
  const int cause = errno;
  ::unlink(draft.c_str());
  throw std::system_error(cause, std::generic_category(), "cannot write " + file.string());
}

void save_file(const fs::path& file, std::string_view bytes) {
  if (fs::is_other(file)) return write_file(file, bytes);
  replace_file(fs::is_symlink(file) ? fs::weakly_canonical(file) : file, bytes);
}

fs::path write_numbered_file(const fs::path& folder, const std::string& stem, const std::string& extension,
                             std::string_view bytes) {
  for (int number = 1;; ++number) {
    fs::path file = folder / (stem + "-" + std::to_string(number) + extension);
    const Descriptor descriptor = create(file, O_EXCL);
    if (descriptor || errno != EEXIST) {
      fill(descriptor, file, bytes, file);
      return file;
    }
    if (fs::is_regular_file(file) && read_file(file).view() == bytes) return file;
  }
}

std::vector<fs::path> files_below(const fs::path& folder) {
  std::vector<fs::path> files;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      files.push_back(entry->path());
    }
  }
  std::ranges::sort(files);
  return files;
}

std::vector<fs::path> glob(const fs::path& folder, const std::string& pattern) {
  std::string literal;
  for (const char c : folder.native()) literal += c == '/' ? std::string("/") : std::string{'\\', c};
  glob_t found{};
  ::glob((folder.empty() ? pattern : literal + "/" + pattern).c_str(), GLOB_NOSORT, nullptr, &found);
  std::vector<fs::path> paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  ::globfree(&found);
  std::ranges::sort(paths);
  return paths;
}

bool is_within(const fs::path& path, const fs::path& folder) {
  const fs::path relative = path.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace gavel
