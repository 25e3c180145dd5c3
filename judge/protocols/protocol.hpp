#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "judge/run/request.hpp"
#include "judge/run/verdict.hpp"
#include "judge/toolchain/program.hpp"

namespace gavel {

/// What a checker or an interactor said of one output.
struct Judgement {
  Verdict verdict = Verdict::AC;
  std::string message;
  std::optional<double> fraction;  ///< The part of the test's worth that was earned, if the checker gave one.
  std::optional<double> points;    ///< In place of the test's worth, if the checker gave any.
  bool blames_answer = false;      ///< It is JE because the checker may have found the answer wrong.
  std::string remark;              ///< What a checker printed although it accepted. It decides nothing.
  std::optional<Blob> for_judges;  ///< All of the message for the judges, in a protocol that has one.
};

/// What the number means that a checker gives as its points.
enum class PointsScale : std::uint8_t { fraction, percent, absolute };

/// What a checker may say of points on one test. Anything else is its own fault.
struct PointsBounds {
  bool checked = false;  ///< If this is not set, it may say anything.
  /// The most points that it may give an output that it accepts. With none, it may give no score at all.
  std::optional<double> most;
  bool may_be_negative = false;
};

/// The file in which a checker or an interactor asks for another pass, in every protocol.
constexpr const char* kNextPassFile = "nextpass.in";

/// A run of a checker or an interactor that ended with an exit status, and all that it takes to read it.
struct CheckerRun {
  const RunResult& result;
  const Limits& limits;
  std::string_view output;  ///< The submission's output, which the checker may have quoted.
  PointsScale scale = PointsScale::fraction;
  bool needs_points = false;    ///< If it accepts the output, it must say how many points that earns.
  bool status_decides = false;  ///< An accepting exit status of this program always means full marks.
  double worth = 100;           ///< The test's points.
  PointsBounds points_bounds;
  bool from_interactor = false;

  /// A file that it left in its working folder, or null.
  const Blob* file(std::string_view name) const;
  /// The start of its standard error or, if that is empty, of its standard output.
  std::string message() const;
  /// The JE for an exit status that the protocol does not have.
  Judgement unknown_status() const { return {Verdict::JE, describe_with_errors(result, limits)}; }
};

/// How checkers, interactors and validators of one family are called, and how they answer.
struct Protocol {
  /// What stands on a program's command line. A checker that is not given the output there reads it from
  /// standard input.
  enum class Argument : std::uint8_t { input, output, answer, log, working_folder };
  /// How strongly a program's code points to a protocol. The protocol with the strongest sign is taken.
  enum class Sign : std::uint8_t { none, usual, exit_statuses, library, file_names };

  std::string name;
  std::vector<Argument> checker_arguments;
  std::vector<Argument> interactor_arguments;
  std::vector<int> valid_input_statuses;  ///< A validator accepts an input by one of these.
  bool answers_in_files = false;          ///< Its programs leave their results in their working folder.

  Sign (*detect)(const BuildPlan& program);
  /// Whether an accepting exit status of this program always means full marks. Only such a checker can be run
  /// warm, where neither its messages nor its files are seen.
  bool (*status_decides)(const BuildPlan& program);
  /// The likely verdict for an exit status: AC, WA or JE.
  Verdict (*verdict_of_status)(int status);
  /// The judgement. The message of a JE is only the cause, and the caller says who failed.
  Judgement (*read)(const CheckerRun& run);

  /// What a checker finds in its working folder, and under which names.
  std::vector<std::pair<Argument, std::string>> checker_files;
  /// Arguments that follow the usual ones and depend on the test's points.
  Words (*arguments_for_worth)(double worth) = nullptr;
  /// A test's own arguments replace the usual ones. In them `{input_file}`, `{output_file}` and
  /// `{answer_file}` stand for the files.
  bool arguments_name_files = false;
  bool runs_beside_companions = false;  ///< A program's companions are in its working folder too.
  /// A solution that crashes or breaks a limit gets that verdict, even if the interactor objected first.
  bool solution_fails_first = false;
  bool is_niche = false;  ///< It is never suggested for a program whose protocol was guessed.
  /// An interactor reads the test from standard input or input.txt, and talks through pipes that it opens.
  bool interactor_is_manager = false;
};

/// Every protocol. The build makes this list from the files of this folder.
const std::vector<Protocol>& all_protocols();

/// The protocol called `stated`, or the default one if that is empty.
const Protocol& protocol_named(const std::string& stated);

/// The protocol called `stated` or, if that is empty, the one that the program's code points to.
const Protocol& protocol_of(const BuildPlan& program, const std::string& stated);

/// At most a screenful from the start of a checker's message.
std::string shortened_message(std::string_view text);

/// The number that `text` begins with, after any white space.
std::optional<double> first_number(std::string_view text);

/// The number that is all of `text`, but for white space.
std::optional<double> only_number(std::string_view text);

}  // namespace gavel
