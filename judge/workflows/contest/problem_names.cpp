#include "judge/workflows/contest/problem_names.hpp"

#include <algorithm>
#include <span>

#include "checkers/number.hpp"
#include "checkers/word_list.hpp"
#include "judge/system/regex.hpp"

namespace gavel {
namespace {

/// `name` without the bytes from `begin` to `end`, and without the separators that this leaves at either end.
std::string without_part(std::string_view name, std::size_t begin, std::size_t end) {
  const auto trimmed = [](std::string_view part) {
    const std::vector<NameWord> words = words_of_name(part);
    return words.empty() ? "" : std::string(part.substr(words[0].begin, words.back().end - words[0].begin));
  };
  const std::string before = trimmed(name.substr(0, begin));
  const std::string after = trimmed(name.substr(end));
  return before + (before.empty() || after.empty() ? "" : "_") + after;
}

bool is_word_for_problem(std::string_view word) {
  return is_one_of(word, {"p", "q", "t", "ex", "task", "prob", "problem", "question", "exercise", "part",
                          "problema", "ejercicio", "exercicio", "exercice", "aufgabe", "zad", "zadanie"});
}

}  // namespace

ProblemNames::ProblemNames(const Contest& contest, const std::vector<std::string>& titles)
    : contest_(contest), takes_positions_(contest.has_list) {
  for (std::size_t index = 0; index < size(); ++index) {
    const ContestProblem& problem = contest.problems[index];
    std::vector<std::string> names = problem.aliases;
    names.push_back(problem.name);
    for (const std::string& name : names) {
      const std::size_t owner = names_.try_emplace(name_key(name), index).first->second;
      if (owner != index)
        throw UserError(
            {contest.folder},
            "a file named '" + name + "' could be for " + name_of(owner) + " or for " + problem.name,
            "give them names that differ in more than case and separators");
    }
    letters_[name_key(problem.letter)] = index;
    takes_positions_ &= std::ranges::none_of(problem.name + problem.letter, detail::is_digit);
  }
  for (std::size_t index = 0; index < titles.size(); ++index) {
    if (std::ranges::count(titles, name_key(titles[index]), name_key) == 1)
      names_.try_emplace(name_key(titles[index]), index);
  }
  contest_key_ = name_key(std::filesystem::weakly_canonical(contest.folder).filename().native());
}

std::string ProblemNames::without_padding(std::string_view stem) const {
  static const Regex copy_number(R"( ?\(\d+\)$)");
  if (const auto copy = copy_number.search(stem)) stem = stem.substr(0, copy->begin);
  const std::vector<WordRun> runs = word_runs(stem);
  const auto own = std::ranges::find(runs, contest_key_, &WordRun::key);
  // In the contest "lab1", a problem may be called "lab1a".
  const auto is_part_of_problem = [&](const WordRun& run) {
    return names_.contains(run.key) && run.begin <= own->begin && own->end <= run.end;
  };
  if (own == runs.end() || std::ranges::any_of(runs, is_part_of_problem)) return std::string(stem);
  return without_part(stem, own->begin, own->end);
}

NameMatch ProblemNames::by_name(std::string_view stem, std::string_view student) const {
  const std::string name = without_padding(stem);
  std::vector<WordRun> runs = word_runs(name);
  std::erase_if(runs, [&](const WordRun& run) { return !names_.contains(run.key); });
  // "two_sum" names that problem, and not "sum".
  std::vector<WordRun> longest;
  std::ranges::copy_if(runs, std::back_inserter(longest), [&](const WordRun& run) {
    return std::ranges::none_of(runs, [&](const WordRun& other) {
      return &other != &run && other.begin <= run.begin && run.end <= other.end;
    });
  });
  for (const WordRun& own : word_runs(student)) {
    const auto found = std::ranges::find(longest, own.key, &WordRun::key);
    if (longest.size() > 1 && found != longest.end()) longest.erase(found);
  }
  NameMatch match;
  for (const WordRun& run : longest) {
    if (std::ranges::count(match.problems, names_.at(run.key)) == 0)
      match.problems.push_back(names_.at(run.key));
    match.rest = without_part(name, run.begin, run.end);
  }
  return match;
}

NameMatch ProblemNames::by_letter(std::string_view stem) const {
  const std::string name = without_padding(stem);
  const std::vector<NameWord> words = words_of_name(name);
  NameMatch match;
  for (std::size_t index = 0; index < words.size(); ++index) {
    const NameWord& word = words[index];
    const bool is_announced = index > 0 && is_word_for_problem(words[index - 1].text);
    const auto take = [&](std::size_t problem, bool is_guess, std::size_t end) {
      match.problems.push_back(problem);
      match.rest = without_part(name, is_announced ? words[index - 1].begin : word.begin, end);
      match.is_guess = is_guess;
    };
    // A letter such as "B2" is two words.
    const std::string to_the_end = joined_words(std::span(words).subspan(index));
    if (const auto last = letters_.find(to_the_end); last != letters_.end()) {
      take(last->second, !contest_.has_list || (index > 0 && !is_announced), name.size());
      break;
    }
    if (is_announced && letters_.contains(word.text))
      take(letters_.at(word.text), !contest_.has_list, word.end);
    for (std::size_t problem = 0; takes_positions_ && problem < size(); ++problem) {
      if ((is_announced || words.size() == 1) && word.text == std::to_string(problem + 1))
        take(problem, true, word.end);
    }
  }
  return match;
}

NameMatch ProblemNames::by_either(std::string_view stem) const {
  const NameMatch match = by_name(stem);
  return match.problems.empty() ? by_letter(stem) : match;
}

}  // namespace gavel
