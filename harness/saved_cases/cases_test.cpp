#include "support/support.hpp"

namespace duckchess {
namespace {

TEST(Cases, ASavedGameComesBackWithItsStartAndAnswers) {
  const test::Scratch folder;
  const Game game = test::game("0010", parse_fen("8k/9/9/9/9/9/9/9/9/K8 w"));
  const SavedGame loaded = test::case_at(save_case(folder.path / "new", "a", {game}));
  EXPECT_TRUE(loaded.game == game);
  EXPECT_EQ(format_answers(loaded.answers.value()), "red captain;NA;no;no\n");
}

TEST(Cases, ADifferentCaseIsNeverOverwrittenAndTheSameIsNotSavedTwice) {
  const test::Scratch folder;
  EXPECT_EQ(save_case(folder.path, "a", {test::game("3040")}).filename(), "a.in");
  EXPECT_EQ(save_case(folder.path, "a", {test::game("3041")}).filename(), "a-2.in");
  EXPECT_EQ(save_case(folder.path, "a", {test::game("3040")}).filename(), "a.in");
  EXPECT_EQ(
      save_case(folder.path, "a", {test::game("3040", parse_fen("8k/9/9/9/9/9/P8/9/9/K8 w"))}).filename(),
      "a-3.in");
  EXPECT_EQ(list_folder(folder.path).files.size(), 7U);
}

TEST(Cases, WhatAKilledWriterLeftIsFinishedOrAvoided) {
  const test::Scratch folder;
  write_scratch_file(folder.path / "a.ans", "red soldier;NA;no;no\n");
  write_scratch_file(folder.path / "b.fen", "8k/9/9/9/9/9/9/9/9/K8 w\n");
  EXPECT_EQ(save_case(folder.path, "a", {test::game("3040")}).filename(), "a.in");
  EXPECT_EQ(save_case(folder.path, "b", {test::game("3040")}).filename(), "b-2.in");
}

TEST(Cases, TooFewAnswersAreAnError) {
  const test::Scratch folder;
  write_scratch_file(folder.path / "a.in", "1\n3 0 4 0\n");
  write_scratch_file(folder.path / "a.ans", "");
  EXPECT_THROW(test::case_at(folder.path / "a.in"), InputError);
}

TEST(Cases, NamesAreSafeForAnyFileSystem) {
  EXPECT_EQ(slug("../wrong answer (check): horse's legs"), "wrong-answer-check-horse-legs");
  EXPECT_EQ(slug("\x1b?"), "case");
}

}  // namespace
}  // namespace duckchess
