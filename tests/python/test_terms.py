import math
import pickle
from fractions import Fraction
from typing import Any

import numpy
import pytest

import conatus
from conatus import Code, Literal, Variable, literal, parse
from support import Host


def round_trip(host: Host, value: Any) -> Any:
    host.add("")
    host.add_belief("a", literal("holds", value))
    [answer] = host.query("a", "holds(X)")
    return answer["X"]


@pytest.mark.parametrize("value", [
    0, -7, 2**53, 0.1, 1e300, math.inf, True, False, None, "", "naïve 🙂", 'x"); .stopMAS; ("',
    "a\0b", [], [1, ["two", [3.5]]], {}, {"name": "ann", 3: [1, {"deep": None}], (1, 2): True},
    literal("door"), literal("at", 3, "four"), literal("Odd name", 1),
    literal("p", 1).annotated(literal("source", literal("radar"))).negated(),
    literal("dict", [1, 2]), literal("dict", [["same", 1], ["same", 2]]),
], ids=ascii)
def test_a_value_comes_back_as_it_went(host: Host, value: Any) -> None:
    back = round_trip(host, value)
    assert (back, type(back)) == (value, type(value))


@pytest.mark.parametrize("value, back", [
    (5.0, 5), ((1, 2), [1, 2]), (numpy.int64(3), 3), (numpy.float32(0.5), 0.5),
    (numpy.bool_(True), True), (Fraction(1, 4), 0.25), (numpy.str_("a"), "a"),
    (10**20, 1e20), (numpy.uint64(2**63), 2.0**63),
])
def test_a_value_takes_the_plainest_type(host: Host, value: Any, back: Any) -> None:
    result = round_trip(host, value)
    assert (result, type(result)) == (back, type(back))


@pytest.mark.parametrize("integer", [2**53 + 1, 2**64 + 1, 10**30, 10**400])
def test_an_integer_is_never_rounded(host: Host, integer: int) -> None:
    with pytest.raises(conatus.Error, match="string"):
        round_trip(host, integer)


def test_a_list_that_holds_itself_is_refused(host: Host) -> None:
    loop: list[Any] = []
    loop.append(loop)
    with pytest.raises(conatus.Error, match="1000 deep"):
        round_trip(host, loop)


def test_any_other_object_is_a_handle_that_keeps_its_identity(host: Host) -> None:
    class Robot:
        pass

    robot, other = Robot(), Robot()
    host.add("+!pass(R) <- .send(b, tell, has(R)); .print(R).")
    host.add("", "b")
    host.add_goal("a", literal("pass", robot))
    host.run()
    assert host.query("b", "has(R)")[0]["R"] is robot
    assert (host.query("b", literal("has", robot)), host.query("b", literal("has", other))) == (
        [{}], [])
    assert host.lines == ["<Robot>"]


def test_a_plan_reads_and_makes_a_dict(host: Host) -> None:
    @host.action("py.older(+Person, -Older)")
    def older(person: dict[str, int]) -> dict[str, int]:
        return {"age": person["age"] + 1}

    assert host.result_of(
        'py.older(dict([["age", 3]]), dict(Pairs)); .member(["age", A], Pairs); .print(A)') == "4"


def test_a_string_is_never_read_unless_it_is_a_query(host: Host) -> None:
    host.add("+!kqml_received(_, tell, Content, _) : .string(Content) <- .print(Content).")
    text: Any = "open(door)"
    for change in (host.add_belief, host.add_goal, host.remove_belief):
        with pytest.raises(TypeError, match=r"conatus\.parse"):
            change("a", text)
    host.send("user", "a", "tell", text)
    host.run()
    assert (host.lines, host.query("a", "open(X)")) == ([text], [])
    host.add_belief("a", parse(text))
    host.add_belief("a", Code("{ draught(X) :- open(X) }"))
    assert host.query("a", "draught(X)") == [{"X": literal("door")}]


def test_literals_work_with_match() -> None:
    def name_of(term: Any) -> str:
        match term:
            case Literal("at", [int(x), y], annotations=[Literal("source", [who])]):
                return f"{who} says {x + y}"
            case Literal("at", [_, _]):
                return "there"
            case Literal("~at", _):
                return "elsewhere"
            case Literal("stop", []):
                return "stop"
        return "unknown"

    texts = ("at(1, 2)[source(ann)]", "at(1, 2)", "~at(1, 2)", "stop", "at(1)", '"stop"')
    assert [name_of(parse(text)) for text in texts] == [
        "ann says 3", "there", "elsewhere", "stop", "unknown", "unknown"]


def test_a_literal_is_a_value() -> None:
    made = literal("row", 1, town='Le"eds')
    assert str(made) == r'row(1,town("Le\"eds"))'
    assert parse(str(made)) == made == pickle.loads(pickle.dumps(made))
    assert parse("inner::p") == literal("p").qualified("inner") != literal("p")
    assert str(literal("p").qualified("inner")) == "inner::p"
    assert len({parse("p[a, b]"), parse("p[b, a]"), parse("p[a]"), parse("~p")}) == 3
    assert parse("p(X, [a|T])").arguments == (Variable("X"), Code("[a|T]"))
    with pytest.raises(conatus.Error, match="cannot read"):
        parse("p(")


def test_literals_that_are_one_term_are_equal() -> None:
    assert {literal("at", (1, 2)), literal("at", [1, 2.0])} == {parse("at([1, 2])")}
    assert {literal("p", {"a": [1], "b": 2})} == {literal("p", {"b": 2, "a": [1]})}
    assert literal("p", literal("true")) == parse("p(true)") != literal("p", 1)
    array = numpy.arange(3)
    assert literal("p", array) == literal("p", array) != literal("p", array + 1)


def test_a_literal_that_no_agent_can_take_is_refused_but_prints(host: Host) -> None:
    host.add("")
    mistake = Literal("said", "hi")  # type: ignore[arg-type]
    with pytest.raises(TypeError, match="arguments are a tuple"):
        host.add_belief("a", mistake)
    assert repr(mistake) == "Literal('said', 'hi', ())"
    assert repr(literal("n", 2**53 + 1)) == "Literal('n', (9007199254740993,), ())"


def test_an_atom_names_an_agent(host: Host) -> None:
    host.action("py.greet(+Agent)")(lambda agent: host.add_belief(agent, literal("greeted")))
    host.add("!g. +!g <- .my_name(Me); py.greet(Me).")
    host.run()
    name = literal("a")
    host.send(name, name, literal("tell"), literal("told"))
    host.run()
    assert (host.has_agent(name), host.query(name, "greeted & told")) == (True, [{}])
    with pytest.raises(TypeError, match=r"expected a name, .* but got a\(1\)"):
        host.query(literal("a", 1), "true")
