#include <gtest/gtest.h>

#include <cmath>

#include "stdlib/codec/message_pack.h"

namespace conatus::engine::test {
namespace {

TEST(Codec, ARecordIsOneMessagePackArray) {
  codec::Writer out;
  EXPECT_EQ(out.bytes(), "");
  out.whole(300);
  out.text("ab");
  EXPECT_EQ(out.bytes(), std::string("\x92\xcd\x01\x2c\xc4\x02") + "ab");
}

TEST(Codec, ItemsComeBackAsTheyWent) {
  codec::Writer out;
  out.real(-0.0);
  out.time(never);
  out.time(end_of_clock + absl::Nanoseconds(1));
  out.text(std::string_view("a\0\xff", 3));
  const std::string bytes = out.bytes();
  codec::Reader in(bytes);
  EXPECT_TRUE(std::signbit(in.real()));
  EXPECT_EQ(in.time(), never);
  EXPECT_EQ(in.time(), end_of_clock + absl::Nanoseconds(1));
  EXPECT_EQ(in.text(), std::string_view("a\0\xff", 3));
  EXPECT_TRUE(in.done());
}

TEST(Codec, ARecordThatIsCutShortOrMisreadIsRefused) {
  codec::Writer out;
  out.whole(1);
  out.text("some text");
  const std::string bytes = out.bytes();
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_THROW(static_cast<void>(codec::Reader(bytes.substr(0, size)).whole()),
                 codec::FormatError);
  }
  EXPECT_THROW(static_cast<void>(codec::Reader(bytes).text()), codec::FormatError);
}

}  // namespace
}  // namespace conatus::engine::test
