package cartago;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Declares the ports of an artifact. Its manual is not read. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface ARTIFACT_INFO {
  OUTPORT[] outports() default {};

  String manual_file() default "";
}
