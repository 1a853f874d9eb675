#include "embed/snapshot/stream.h"

#include <fmt/format.h>

#include <boost/core/demangle.hpp>

#include "runtime/interface/exceptions.h"

namespace conatus::engine {

template <>
struct Layout<Random> {
  static void fields(Archive& state, Random& random) {
    state.random_state(random.state_);
    random.state_ &= Random::mask;
  }
};

}  // namespace conatus::engine

void conatus::archive(Archive& state, engine::Random& random) {
  engine::Layout<engine::Random>::fields(state, random);
}

namespace conatus::engine::snapshot {

// Values and users' objects are handled by recursion.
class Stream::Depth {
 public:
  explicit Depth(Stream& state) : depth_(&state.depth_) {
    constexpr int deepest = 2000;
    if (*depth_ == deepest) throw Error(fmt::format("objects may nest only {} deep", deepest));
    ++*depth_;
  }
  Depth(const Depth&) = delete;
  Depth& operator=(const Depth&) = delete;
  ~Depth() { --*depth_; }

 private:
  int* depth_;
};

Stream::Stream(NativeHost& host) : Archive(false), host_(&host), in_(""), pending_actions_(host) {
  encoder_.emplace(out_, [this](const Term& object) { host_object(object); });
}

Stream::Stream(NativeHost& host, std::string_view content, Constants& constants)
    : Archive(true), host_(&host), in_(content), size_(content.size()), pending_actions_(host) {
  decoder_.emplace(in_, host.library(), &constants, [this] { return host_object({}); });
}

void Stream::term(Term& term) {
  if (encoder_) encoder_->write(term);
  if (decoder_) term = decoder_->read();
}

void Stream::end_owner() {
  if (encoder_) encoder_->end_owner();
  if (!decoder_) return;
  decoder_->end_owner();
  meter::check_memory(0);
}

void Stream::time(Time& time) { is_restoring() ? void(time = in_.time()) : out_.time(time); }

void Stream::random_state(std::uint64_t& state) {
  (*this)(state);
  if (seed_) state = scramble(state ^ scramble(*seed_ + 1));
}

std::size_t Stream::count(std::size_t count) {
  const std::size_t saved = pass(count);
  require(!is_restoring() || saved <= size_);
  return saved;
}

// The sign is the lowest bit.
void Stream::field(std::int64_t& number) {
  if (!is_restoring()) {
    const auto bits = static_cast<std::uint64_t>(number) << 1U;
    return out_.whole(number < 0 ? ~bits : bits);
  }
  const std::uint64_t bits = in_.whole();
  number = static_cast<std::int64_t>(bits % 2 == 1 ? ~(bits >> 1U) : bits >> 1U);
}

void Stream::field(double& number) {
  is_restoring() ? void(number = in_.real()) : out_.real(number);
}

void Stream::field(std::string& text) {
  is_restoring() ? void(text = in_.text()) : out_.text(text);
}

void Stream::field(Value& value) {
  using Kind = Value::Kind;
  const Depth depth(*this);
  const bool saves = !is_restoring();
  const auto text = [&] { return pass(saves ? value.text() : ""); };
  Value restored = 0;
  switch (pass_up_to(value.kind(), Kind::code)) {
    case Kind::number:
      restored = pass(saves ? value.number() : 0);
      break;
    case Kind::string:
      restored = text();
      break;
    case Kind::literal:
      restored = literal(value);
      break;
    case Kind::list: {
      std::vector<Value> items = pass(saves ? value.items() : std::vector<Value>());
      const auto tail =
          pass(saves && value.tail() != nullptr ? std::optional(*value.tail()) : std::nullopt);
      restored = tail ? Value::list(std::move(items), *tail) : Value::list(std::move(items));
      break;
    }
    case Kind::variable:
      restored = Value::variable(text());
      break;
    case Kind::object: {
      std::shared_ptr<void> object;
      const std::type_info* type = nullptr;
      if (saves) std::tie(object, type) = Translator::object_of(value);
      declared_object(object, type);
      restored = Translator::value_of(std::move(object), *type);
      break;
    }
    case Kind::code:
      restored = Value::code(text());
  }
  if (!saves) value = std::move(restored);
}

Value Stream::literal(const Value& value) {
  std::string name;
  std::vector<Value> arguments;
  std::vector<Value> annotations;
  std::string space;  // Empty for the default one.
  bool is_negated = false;
  if (!is_restoring()) {
    name = value.text();
    arguments = value.items();
    annotations = value.annotations();
    if (value.space() != "default") space = value.space();
    is_negated = value.is_negated();
  }
  (*this)(name, arguments, annotations, space, is_negated);
  if (!is_restoring()) return value;
  Value restored = Value::structure(std::move(name), std::move(arguments));
  if (!annotations.empty()) restored = restored.annotated(std::move(annotations));
  if (!space.empty()) restored = restored.qualified(std::move(space));
  return is_negated ? restored.negated() : restored;
}

// It keeps its number, by which agents compare it.
Term Stream::host_object(const Term& object) {
  Value value = 0;
  std::uint64_t number = 0;
  if (!is_restoring()) {
    const Value* held = Objects::unwrap(object);
    if (held == nullptr) throw Error(fmt::format("it holds a {}", object.object().type()));
    value = *held;
    number = static_cast<std::uint64_t>(object.object().content().number());
  }
  (*this)(value, number);
  if (!is_restoring()) return {};
  require(value.kind() == Value::Kind::object);
  host_->objects().number_after(number - 1);
  return host_->translator().term(value);
}

void Stream::declared_object(std::shared_ptr<void>& object, const std::type_info*& type) {
  const auto& types = host_->library().declared_state().types;
  std::string name;
  if (!is_restoring()) {
    const auto found =
        std::ranges::find_if(types, [&](const auto& each) { return *each.second.type == *type; });
    if (found == types.end()) {
      throw Error(fmt::format("it holds a {0}, which needs library.state<{0}>(name)",
                              boost::core::demangle(type->name())));
    }
    name = found->first;
  }
  (*this)(name);
  const auto found = types.find(name);
  if (found == types.end()) throw Error("no library here declares the state " + name);
  type = found->second.type;
  on_behalf_of("the state", name, [&] { share(object, found->second); });
  require(object != nullptr);
}

// Its number, and the first time its fields.
void Stream::share(std::shared_ptr<void>& object, const detail::ArchivedType& type) {
  std::size_t number = 0;
  if (object && !is_restoring())
    number =
        object_numbers_.try_emplace({object.get(), *type.type}, objects_.size() + 1).first->second;
  (*this)(number);
  if (number == objects_.size() + 1) {
    const Depth depth(*this);
    if (is_restoring()) object = type.create();
    objects_.emplace_back(object, *type.type);
    return type.archive(*this, object.get());
  }
  require(number == 0 || (number <= objects_.size() && objects_[number - 1].second == *type.type));
  object = number != 0 ? objects_[number - 1].first : nullptr;
}

void Stream::refuse_damage() const { throw Error("what was saved does not fit"); }

void on_behalf_of(std::string_view kind, std::string_view name, absl::FunctionRef<void()> work) {
  try {
    work();
  } catch (...) {
    throw Error(fmt::format("{} {}: {}", kind, name, message_of_current_exception()));
  }
}

}  // namespace conatus::engine::snapshot
