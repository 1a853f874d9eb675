import cartago.*;
import jason.asSyntax.*;
import java.util.*;

public class Tray extends Artifact {
    void init(int count, Object second, Object third) {
        defineObsProperty("count", count);
        defineObsProperty("made_with", kinds(second, third));
    }

    private static String kinds(Object... values) {
        StringJoiner names = new StringJoiner(" ");
        for (Object each : values) names.add(each.getClass().getSimpleName());
        return names.toString();
    }

    @OPERATION
    void classify(Object[] values, OpFeedbackParam<String> names) {
        names.set(kinds(values));
    }

    @OPERATION
    void samples(OpFeedbackParam<Object[]> all) throws Exception {
        all.set(new Object[] {1L, 0.1f, true, "text", new int[] {1, 2}, new Tuple("at", 3, "x"),
                              ASSyntax.parseTerm("~on(a)[b]"), Map.of("k", 1)});
    }

    @OPERATION
    void count_all(String label, Object... rest) {
        signal("counted", label, rest.length);
    }

    @OPERATION
    void file(String name, double weight) {
        defineObsProperty("sheet", name, weight).addAnnot(ASSyntax.createAtom("fresh"));
    }

    @OPERATION
    void shred(String name) {
        removeObsPropertyByTemplate("sheet", name, null);
    }

    @OPERATION
    void overfill() {
        updateObsProperty("count", 99);
        defineObsProperty("jammed");
        failed("too full", "limit", 10, "sheets");
    }

    @OPERATION
    void add(OpFeedbackParam<Integer> now) {
        ObsProperty count = getObsProperty("count");
        count.updateValue(count.intValue() + 1);
        now.set(count.intValue());
    }

    @OPERATION
    void wrap(OpFeedbackParam<Object> parcel) {
        parcel.set(new ArrayList<>(List.of("a", "b")));
    }

    @OPERATION
    void unwrap(ArrayList<String> parcel, ArtifactId from, OpFeedbackParam<String> text) {
        text.set(parcel.size() + " from " + from.getName() + " in " + from.getWorkspaceId().getName());
    }
}
