package jason.runtime;

import conatus.bridge.Services;

/** Gives the services of the running system. */
public final class RuntimeServicesFactory {
  private static final RuntimeServices SERVICES = new Services();

  private RuntimeServicesFactory() {}

  public static RuntimeServices get() {
    return SERVICES;
  }
}
