#include "judge/farm/file_transfer.hpp"

#include "judge/system/files.hpp"

namespace gavel::farm {
namespace {

/// Small enough that a lease is renewed in time on the connection that carries it.
constexpr std::size_t kChunk = kib(512).count;
constexpr std::size_t kUploadedAtOnce = mib(4).count;

std::size_t chunks_of(std::uint64_t size) { return size / kChunk + 1; }

/// Gathers chunks, so that a thousand small files take one statement.
class ChunkWriter {
 public:
  explicit ChunkWriter(Database& database) : database_(database) {}

  void add(const Hash& hash, std::string_view bytes) {
    for (std::size_t number = 0; number < chunks_of(bytes.size()); ++number) {
      hashes_.push_back(hash);
      numbers_.push_back(std::to_string(number));
      size_ += chunks_.emplace_back(bytes.substr(number * kChunk, kChunk)).size();
      if (size_ >= kUploadedAtOnce) flush();
    }
  }

  void flush() {
    database_.query(
        "insert into gavel.chunks select * from unnest($1::text[], $2::int[], $3::bytea[]) on conflict do "
        "nothing",
        {array_of(std::exchange(hashes_, {})), array_of(std::exchange(numbers_, {})),
         std::exchange(chunks_, {})});
    size_ = 0;
  }

 private:
  Database& database_;
  Words hashes_;
  Words numbers_;
  Binaries chunks_;
  std::size_t size_ = 0;
};

}  // namespace

std::string client_path(const fs::path& file) {
  return file.empty() ? file : fs::absolute(file).lexically_normal();
}

void FileSender::add_file(const fs::path& file, FileList& list) {
  const Blob bytes = read_file(file);
  const Hash& hash = list[client_path(file)] = hash_of(bytes.view());
  items_.try_emplace(hash, Item{bytes.size(), [file] { return read_file(file); }});
}

void FileSender::add_test_file(const TestFile& file, const Cache& cache) {
  items_.try_emplace(file.hash, Item{file.size, [&] { return file.load(cache); }});
}

Hash FileSender::add_text(const std::string& text) {
  return items_.try_emplace(hash_of(text), Item{text.size(), [text] { return Blob(text); }}).first->first;
}

Words FileSender::hashes() const {
  Words hashes;
  hashes.reserve(items_.size());
  for (const auto& [hash, item] : items_) hashes.push_back(hash);
  return hashes;
}

void FileSender::upload(Database& database, Progress& progress) const {
  std::map<Hash, std::size_t> present;
  for (const auto& row :
       database.query("select hash, count(*)::text from gavel.chunks where hash = any ($1) group by hash",
                      {array_of(hashes())})) {
    present[row[0]] = std::stoull(row[1]);
  }
  progress.begin("sending files", items_.size());
  ChunkWriter writer(database);
  for (const auto& [hash, item] : items_) {
    if (present[hash] != chunks_of(item.size)) {
      const Blob bytes = item.load();
      if (hash_of(bytes.view()) != hash)
        throw UserError({}, "a file changed while it was being sent", "try again");
      writer.add(hash, bytes.view());
    }
    progress.advance(1);
  }
  writer.flush();
}

void FileFetcher::fetch(const Hash& hash) {
  if (hash.size() != 64 || hash.find_first_not_of("0123456789abcdef") != std::string::npos)
    throw UserError({}, "the batch is damaged");
  if (cache_.has(hash)) return;
  const std::scoped_lock lock(fetching_);
  if (cache_.has(hash)) return;
  std::string bytes;
  for (std::size_t number = 0; bytes.size() == number * kChunk; ++number) {
    const Rows rows = database_.query("select bytes from gavel.chunks where hash = $1 and number = $2",
                                      {hash, std::to_string(number)});
    if (!rows.empty()) bytes += rows[0][0];
  }
  if (cache_.put(bytes) != hash) throw UserError({}, "the farm's copy of a file is missing or damaged");
}

Blob FileFetcher::read(const Hash& hash) {
  fetch(hash);
  return cache_.get(hash);
}

fs::path FileFetcher::lay_out(const FileList& list) {
  Key key("file list");
  for (const auto& [name, hash] : list) key.add(name).add(hash);
  if (auto known = cache_.find_folder(key.hash())) return *known;
  std::vector<NamedBlob> files;
  for (const auto& [name, hash] : list) {
    // No absolute path in normal form climbs out of the folder.
    if (name != client_path(name)) throw UserError({}, "the batch is damaged");
    files.push_back({fs::path(name).relative_path(), read(hash)});
  }
  return cache_.put_folder(key.hash(), files);
}

}  // namespace gavel::farm
