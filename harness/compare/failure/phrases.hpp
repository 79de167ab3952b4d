// The sentences that several parts of the harness say. Any other stands where it is said.
#pragma once

#include "support/text/note.hpp"

namespace duckchess::phrase {

inline constexpr Phrase building{"building {0}", "正在编译 {0}"};
inline constexpr Phrase playing{"{0}: game {1} of {2}", "{0}：第 {1} 局，共 {2} 局"};
inline constexpr Phrase fuzzing{"{0} games and {1} commands so far", "目前已比较 {0} 局、{1} 条指令"};
inline constexpr Phrase planning{"planning the games", "正在构造对局"};
inline constexpr Phrase shrinking{"shrinking {0}", "正在缩减：{0}"};
inline constexpr Phrase corpus_sampled{
    "there was time to replay {0} of the {1} inputs in the corpus; --time gives it more",
    "语料共有 {1} 个输入，这次只来得及重放 {0} 个；可用 --time 加长时间"};

inline constexpr Phrase error_output{"{0}", "{0}"};

inline constexpr Phrase refusal_says_more{"an invalid command's answer reports a capture, a check or the end",
                                          "不合法指令的答案里却报告了吃子、将军或结束"};
inline constexpr Phrase inconsistent{"its own consistency check fails", "它自己的一致性检查没有通过"};

inline constexpr Phrase perft_differs_from_its_parts{
    "its perft {0} is {1}, but its own counts after each first move add up to {2}",
    "它的 perft {0} 是 {1}，但它对每个第一步分别计数之和为 {2}"};

}  // namespace duckchess::phrase
