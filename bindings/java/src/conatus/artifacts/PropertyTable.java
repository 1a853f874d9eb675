package conatus.artifacts;

import cartago.ObsProperty;
import conatus.bridge.Records;
import jason.asSyntax.Literal;
import jason.asSyntax.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One artifact's properties, and what has been done to them since the last commit. */
public final class PropertyTable {
  private final Map<String, List<ObsProperty>> byName = new HashMap<>();
  private final Map<ObsProperty, Object[]> updated = new LinkedHashMap<>(); // With the old values.
  private final List<ObsProperty> added = new ArrayList<>();
  private final List<ObsProperty> removed = new ArrayList<>();
  private long lastId;

  public synchronized ObsProperty define(String name, Object[] values) {
    ObsProperty property = new ObsProperty(this, ++lastId, name, values);
    named(name).add(property);
    added.add(property);
    return property;
  }

  /** The oldest that fits, or null. With no values, any of that name does. */
  public synchronized ObsProperty find(String name, Object... values) {
    for (ObsProperty each : byName.getOrDefault(name, List.of())) {
      if (values.length == 0 || each.match(name, values)) {
        return each;
      }
    }
    return null;
  }

  public synchronized void remove(ObsProperty property) {
    named(property.getName()).remove(property);
    removed.add(property);
  }

  /** Before its values change. */
  public synchronized void noteUpdate(ObsProperty property) {
    updated.putIfAbsent(property, property.getValues());
  }

  /** Each is define(Id, Literal), update(Id, Literal) or remove(Id). */
  synchronized List<Term> commit() {
    List<Term> changes = new ArrayList<>();
    for (ObsProperty each : added) {
      changes.add(Records.record("define", each.getId(), literalOf(each)));
      updated.remove(each);
    }
    for (ObsProperty each : updated.keySet()) {
      changes.add(Records.record("update", each.getId(), literalOf(each)));
    }
    for (ObsProperty each : removed) {
      changes.add(Records.record("remove", each.getId()));
    }
    forgetChanges();
    return changes;
  }

  synchronized void rollBack() {
    for (ObsProperty each : removed) {
      named(each.getName()).add(each);
      named(each.getName()).sort(Comparator.comparingLong(ObsProperty::getId));
    }
    added.forEach(each -> named(each.getName()).remove(each));
    updated.forEach(ObsProperty::updateValues);
    forgetChanges();
  }

  private void forgetChanges() {
    updated.clear();
    added.clear();
    removed.clear();
  }

  private List<ObsProperty> named(String name) {
    byName.putIfAbsent(name, new ArrayList<>());
    return byName.get(name);
  }

  private static Literal literalOf(ObsProperty property) {
    Literal literal = Conversion.literalOf(property.getName(), property.getValues());
    if (property.hasAnnots()) {
      property.getAnnots().forEach(each -> literal.addAnnot(Conversion.termOf(each)));
    }
    return literal;
  }
}
