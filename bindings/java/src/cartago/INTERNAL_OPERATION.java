package cartago;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** A method that an artifact starts itself. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface INTERNAL_OPERATION {
  /** The name of a method that must hold before it starts. */
  String guard() default "";
}
