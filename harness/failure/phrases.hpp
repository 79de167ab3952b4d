// The sentences that several parts of the harness say, or look for. Any other stands where it is said.
#pragma once

#include "protocol/note.hpp"

namespace duckchess::phrase {

inline constexpr Phrase building{"building {0}", "正在编译 {0}"};
inline constexpr Phrase playing{"{0}: game {1} of {2}", "{0}：第 {1} 局，共 {2} 局"};
inline constexpr Phrase fuzzing{"{0} games and {1} commands so far", "目前已比较 {0} 局、{1} 条指令"};
inline constexpr Phrase planning{"planning the games", "正在构造对局"};
inline constexpr Phrase shrinking{"shrinking {0}", "正在缩减：{0}"};
inline constexpr Phrase corpus_sampled{
    "there was time to replay {0} of the {1} inputs in the corpus; --time gives it more",
    "语料共有 {1} 个输入，这次只来得及重放 {0} 个；可用 --time 加长时间"};
inline constexpr Phrase leaks_not_seen{
    "leaks were not looked for: LeakSanitizer is switched off, or cannot run here (it needs ptrace)",
    "没有检查内存泄漏：LeakSanitizer 已被关闭，或在这里无法运行（它需要 ptrace）"};
inline constexpr Phrase member_not_tested{
    "{0} has a member like `{1}`, which was NOT TESTED, because its signature is not exactly that",
    "{0} 有一个类似 `{1}` 的成员，但签名不完全相同，因此【没有被测试】"};
inline constexpr Phrase wants_named_files{
    "it printed nothing, and seems to use named files: try again with {0}",
    "它没有任何输出，似乎在读写文件：请加上 {0} 再试"};
inline constexpr Phrase error_output{"{0}", "{0}"};
inline constexpr Phrase list_lacks_move{"the move list lacks {0}", "着法列表缺少 {0}"};
inline constexpr Phrase list_has_extra_move{"the move list has an extra {0}", "着法列表多出了 {0}"};
inline constexpr Phrase only_in_batch{
    "it is wrong when the {0} commands are given as one batch, and right when they are given one at a time",
    "把这 {0} 条指令整批传入时出错，逐条传入时正确"};
inline constexpr Phrase raw_input_not_saved{"the fuzzer's own input could not be saved: {0}",
                                            "模糊测试的原始输入无法保存：{0}"};
inline constexpr Phrase after_earlier_game{
    "it happens only after an earlier game in the same process, so `position` does not reset everything",
    "只有在同一进程里先下过另一局才会出错，可见 `position` 没有重置全部状态"};
inline constexpr Phrase no_test_fails_it{"it is wrong, but none of the {0} files fails it; give --files more",
                                         "它是错的，但这 {0} 组数据都没能卡掉它；请加大 --files"};

}  // namespace duckchess::phrase
