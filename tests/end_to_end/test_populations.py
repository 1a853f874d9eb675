"""agents: person from "people.csv";"""

from cluster_support import ClusterTest
from support import CommandTest

PEOPLE = "name,age,town,income\nann,34,Leeds,1250.5\nbob,71,\"York, North\",\n"
PRINTED = ['[ann] [age(34),income(1250.5),town("Leeds")]', '[bob] [age(71),town("York, North")]']
PERSON = """!show. +!show <- .findall(B, B[source(self)], Beliefs); .sort(Beliefs, Sorted);
    .findall(T, .member(S, Sorted) & S =.. [_, N, A, _] & T =.. [N, A, []], All); .print(All)."""


class PopulationTest(CommandTest):
    def load(self, table, *flags, program=PERSON, declaration='person from "people.csv"'):
        self.write("p.mas2j", f'MAS p {{ parameters: census = "people.csv"; n = 1;\n'
                              f"agents: {declaration}; }}")
        self.write("person.asl", program)
        data = table.encode() if isinstance(table, str) else table
        (self.folder / "people.csv").write_bytes(data)
        return self.conatus("run", "p.mas2j", "--strict", *flags)

    def people(self, *arguments, **options):
        result = self.load(*arguments, **options)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout.splitlines()


class Populations(PopulationTest):
    def test_each_row_is_an_agent_and_each_cell_a_belief(self):
        self.assertEqual(self.people(PEOPLE), PRINTED)

    def test_files_as_spreadsheets_save_them(self):
        european = "name;age;town;income\nann;34;Leeds;1250,5\nbob;71;York, North;\n"
        for table in (european, european.replace(";", "\t"), "sep=;\n" + european,
                      f"```csv\n{PEOPLE}```\n",
                      "\ufeff" + PEOPLE.replace("\n", "\r\n"), PEOPLE.encode("utf-16"),
                      PEOPLE.replace("\n", "\n,,,\n\n"), PEOPLE.replace("\n", ",,\n"),
                      "Census, March\n\n" + PEOPLE, "Census,,,\n# by hand\n" + PEOPLE.rstrip(",\n"),
                      PEOPLE.replace("name,age,town,income", " Name ,AGE,Town,Income"),
                      "," + PEOPLE.replace("\nann", "\n0,ann").replace("\nbob", "\n1,bob")):
            with self.subTest(table):
                self.assertEqual(self.people(table), PRINTED)

    def test_without_names_they_are_numbered(self):
        self.assertEqual(self.people("age\n5\n"), ["[person1] [age(5)]"])
        self.assertEqual(self.people("name\nAnn Lee\n"), ["[Ann Lee] []"])

    def test_the_kinds_of_column(self):
        self.assertEqual(
            self.people("Home Town,zip,smokes,group:atom,house:text,born,note\n"
                        "1066,01234,TRUE,red,12,2001-02-03,f(X); .stopMAS\n"
                        "Leeds,90210,false,blue,12a,2001-02-04,=1+1\nYork,,,,,,\n")[:2],
            ['[person1] [born("2001-02-03"),group(red),home_town("1066"),house("12"),'
             'note("f(X); .stopMAS"),smokes(true),zip("01234")]',
             '[person2] [born("2001-02-04"),group(blue),home_town("Leeds"),house("12a"),'
             'note("=1+1"),smokes(false),zip("90210")]'])

    def test_beliefs_raise_events_and_come_before_defaults(self):
        program = """age(0). !show. +town(T) <- .print(T). +!show : age(A) <- .print(A)."""
        self.assertEqual(self.people("age,town\n3,Ely\n,Rye\n", program=program),
                         ["[person1] Ely", "[person1] 3", "[person2] Rye", "[person2] 0"])

    def test_it_goes_with_a_source_settings_other_agents_and_a_parameter(self):
        self.write("other.csv", "age\n9\n")
        declaration = ('first person.asl; guest person.asl [beliefs="rich(no)"] from census; '
                       "from person.asl")
        self.assertEqual(self.people(PEOPLE, "--set=census=other.csv", declaration=declaration),
                         ["[first] []", "[guest1] [age(9),rich(no)]", "[from] []"])

    def test_in_a_jacamo_project(self):
        self.write("people.csv", PEOPLE)
        self.write("person.asl", PERSON)
        for file in ('"people.csv"', "census"):
            self.write("p.jcm", f"""mas p {{ parameters: census = "people.csv"
                agent person {{ instances: from({file}) }} }}""")
            result = self.conatus("run", "p.jcm", "--strict")
            self.assertEqual((result.stdout.splitlines(), result.stderr), (PRINTED, ""))
        self.write("person.asl", "!g. +!g : age(Age) <- .send(ann, tell, hi(Age)).")
        self.assertEqual(self.conatus("check", "p.jcm", "--strict").returncode, 0)
        self.write("p.jcm", "mas p { agent person { instances: from(3) } }")
        self.assertIn('write from("people.csv")', self.conatus("run", "p.jcm").stderr)

    def test_a_bad_cell_is_named_by_row_and_column(self):
        for table, error in {
            "name,age\nann,34\n\nbob,3o\n": 'people.csv:4: row 4, column age: expected a plain',
            'name,pay\nann,"1,234.50"\n': "row 2, column pay",
            "name,pay\nann,$5\n": "row 2, column pay",
            "name,ok\nann,true\nbob,yes\n": "row 3, column ok: expected true or false",
            "name,id\nann,12345678901234567891\n": "name the column id:text",
            "name,age\nann,1\n,2\n": "row 3, column name: it is empty",
            "name,age\nann,1\nann,2\n": 'row 3, column name: row 2 is named "ann" too',
            "name;x\nann;1,5\nbob;2.5\n": "people.csv:3: x is 2.5, but line 2 has 1,5",
            "name;x\nann;1.234\n": "people.csv:2: 1.234 may have decimals or thousands",
            "name,age\nann,1,2\n": "people.csv:2: this row has 3 cells",
            "name,,age\nann,x,2\n": 'people.csv:2: column 2 has "x"',
            "name,Age,age\nann,1,2\n": "two columns are named age",
            "ann,34\nbob,71\n": 'people.csv:1: the column "34" cannot name a belief',
            'name,age\n"ann,1\n': "people.csv:2: this quote is never closed",
            "name,age\nann,1\nTotal,1\n": "people.csv:3: this last row seems to hold totals",
            "name,age\n": "there are no rows", "": "expected a header",
        }.items():
            with self.subTest(table):
                result = self.load(table)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(error, result.stderr)
                self.assertIn("p.mas2j:2:", result.stderr)

    def test_a_wrong_declaration(self):
        for declaration, error in {'person from "none.csv"': "none.csv",
                                   'person #2 from "people.csv"': "remove either # or from",
                                   "person from n": "the parameter n names a file"}.items():
            result = self.load(PEOPLE, declaration=declaration)
            self.assertEqual(result.returncode, 2)
            self.assertIn(error, result.stderr)

    def test_check_knows_the_columns_and_the_names(self):
        self.load(PEOPLE, program="!g. +!g : age(_) & tonw(_) <- .send([bob, bbo], tell, age(1)).")
        findings = self.conatus("check", "p.mas2j").stderr
        self.assertRegex(findings, r"(?s)tonw/1.*did you mean town/1.*bbo.*\n0 errors, 2 warnings")

    def test_a_sweep_notices_that_the_file_has_changed(self):
        self.load(PEOPLE, program="!g. +!g : age(A) <- conatus.metric(age, A, mean).")
        sweep = ("sweep", "p.mas2j", "--out=r.csv", "--resume")
        self.assertIn("52.5", self.conatus(*sweep, "--seeds=1:2").stdout)
        self.write("people.csv", PEOPLE.replace("34", "35"))
        self.assertIn("(people.csv)", self.conatus(*sweep, "--seeds=1:3").stderr)


class OnSeveralRanks(ClusterTest, PopulationTest):
    def test_each_agent_gets_its_own_row(self):
        self.load(PEOPLE)
        self.assertEqual(self.mpirun(2, "run", "p.mas2j").stdout.splitlines(), PRINTED)
