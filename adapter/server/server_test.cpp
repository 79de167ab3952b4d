#include <thread>

#include "adapter/server/judge_stream.hpp"
#include "adapter/server/line_server.hpp"
#include "compare/reference_subject.hpp"
#include "support/support.hpp"

namespace duckchess {
namespace {

/// What a server writes when it reads this.
template <typename Server>
std::string output_for(const std::string& text, const Server& server) {
  const test::Scratch scratch;
  write_scratch_file(scratch.path / "input", text);
  const Descriptor output = Descriptor::in_memory();
  server(open_to_read(scratch.path / "input"), output);
  return output.read_at(0, output.size());
}

std::string replies_to(const std::string& requests, const Subject& subject = reference_subject()) {
  return output_for(requests, [&](const Descriptor& input, const Descriptor& output) {
    serve_lines(subject, input, output);
  });
}

std::string answers_to(const std::string& commands) {
  return output_for(commands, [](const Descriptor& input, const Descriptor& output) {
    judge_stream(*reference_subject().start({}), input, "game.in", output);
  });
}

TEST(LineServer, BeginsAtTheUsualStartAndAnswersALastLineThatHasNoEnd) {
  EXPECT_EQ(replies_to("play 3 0 4 0\r\nperft 0"), "red soldier;NA;no;no\n1\n");
}

TEST(LineServer, GivesAQuestionMarkForWhatItCannotReadAndGoesOn) {
  EXPECT_EQ(replies_to("dance\nplay 1\n\nposition x\nperft 1\n"), "?\n?\n?\n?\n43\n");
}

TEST(LineServer, TakesBackOnlyAMoveThatThisObjectHasMade) {
  EXPECT_EQ(replies_to("undo\nplay 0 0 0 0\nundo\n"), "?\nInvalid command\n?\n");
  EXPECT_EQ(replies_to("play 3 0 4 0\nposition start\nundo\n"), "red soldier;NA;no;no\nok\n?\n");
  EXPECT_EQ(replies_to("copy\nplay 3 0 4 0\ndrop\nundo\n"), "ok\nred soldier;NA;no;no\nok\n?\n");
  EXPECT_EQ(replies_to("play 3 0 4 0\nundo\nundo\n"), "red soldier;NA;no;no\nok\n?\n");
}

TEST(LineServer, KeepsFromAnImplementationWhatItHasNoMemberFor) {
  EXPECT_EQ(replies_to("null\nhash\nact search\n", test::sabotaged({})), "?\n?\n?\n");
}

TEST(LineServer, ReadsARequestThatIsSplitBetweenTwoReads) {
  std::string requests;
  std::string replies;
  for (int i = 0; i < 20'000; ++i) {
    requests += "play 0 0 0 0\n";
    replies += "Invalid command\n";
  }
  EXPECT_EQ(replies_to(requests), replies);
}

TEST(LineServer, RefusesAnEndlessLine) { EXPECT_THROW(replies_to(std::string(200'000, 'x')), InputError); }

TEST(LineServer, RepliesBeforeItWaitsForMore) {
  std::pair requests = make_pipe();
  const std::pair replies = make_pipe();
  const std::jthread server([&] { serve_lines(reference_subject(), requests.first, replies.second); });
  requests.second.write("position start\n");
  std::string reply(16, '\0');
  reply.resize(replies.first.read_some(reply.data(), reply.size()));
  requests.second = {};
  EXPECT_EQ(reply, "ok\n");
}

TEST(JudgeStream, AnswersEachCommandOfAFileAsPeopleSaveIt) {
  const std::string answers = "red soldier;NA;no;no\nInvalid command\n";
  EXPECT_EQ(answers_to("2\n3 0 4 0\n3 0 4 0\n"), answers);
  EXPECT_EQ(answers_to("\xEF\xBB\xBF 2\r\n\r\n3\t0 4 0\r\n3 0 4 0"), answers);
}

TEST(JudgeStream, NamesTheSourceOfAGameThatEndsTooSoon) {
  try {
    answers_to("2\n3 0 4 0\n");
    FAIL() << "it was accepted";
  } catch (const InputError& error) {
    EXPECT_TRUE(std::string_view(error.what()).starts_with("game.in:")) << error.what();
  }
}

TEST(Responder, PlaysOnACopyUntilItIsDropped) {
  Responder responder(reference_subject());
  responder.reply({Ask::position}, {});
  const Reply before = responder.reply({Ask::fen}, {});
  responder.reply({Ask::copy}, {});
  responder.reply({Ask::play, {{3, 0}, {4, 0}}}, {});
  EXPECT_NE(reply_line(responder.reply({Ask::fen}, {})), reply_line(before));
  responder.reply({Ask::drop}, {});
  EXPECT_EQ(reply_line(responder.reply({Ask::fen}, {})), reply_line(before));
}

TEST(Responder, PlaysWhatIsQueuedOnlyWhenTheBatchComes) {
  EXPECT_EQ(replies_to("queue 3 0 4 0\nperft 1\nbatch\nplay 3 2 4 2\n"),
            "ok\n43\nred soldier;NA;no;no\nInvalid command\n");
}

TEST(Subjects, AreChosenByNameAndAnUnknownNameIsAnError) {
  const std::vector<Subject> all = test::all_subjects();
  EXPECT_EQ(subjects_named(all, "").size(), all.size());
  EXPECT_EQ(subjects_named(all, all.back().name).at(0).name, all.back().name);
  EXPECT_THROW(subjects_named(all, "nobody"), InputError);
}

}  // namespace
}  // namespace duckchess
