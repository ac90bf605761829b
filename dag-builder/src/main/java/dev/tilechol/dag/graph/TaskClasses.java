package dev.tilechol.dag.graph;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * The records of a sealed task type, numbered in the order of their declaration, and the way
 * between a task and plain numbers. On the module path their package must be open to this module.
 */
public final class TaskClasses<T> {
  private static final ClassValue<TaskClasses<?>> KNOWN =
      new ClassValue<>() {
        @Override
        protected TaskClasses<?> computeValue(Class<?> type) {
          return new TaskClasses<>(type);
        }
      };

  private final Class<T> type;
  private final List<Class<?>> records = new ArrayList<>();
  private final List<String> names = new ArrayList<>();
  private final List<Field[]> fields = new ArrayList<>();
  private final List<Constructor<?>> constructors = new ArrayList<>();

  private TaskClasses(Class<T> type) {
    this.type = type;
    try {
      addRecords(type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot take " + type.getName() + " apart", e);
    }
  }

  /**
   * The classes of a task type.
   *
   * @throws IllegalArgumentException unless it is made of records whose components are all ints
   */
  @SuppressWarnings("unchecked") // KNOWN maps each class to the classes of that type.
  public static <T> TaskClasses<T> of(Class<T> type) {
    return (TaskClasses<T>) KNOWN.get(type);
  }

  private void addRecords(Class<?> candidate) throws ReflectiveOperationException {
    if (candidate.isSealed()) {
      for (Class<?> permitted : candidate.getPermittedSubclasses()) {
        addRecords(permitted);
      }
    } else if (!candidate.isRecord()) {
      throw new IllegalArgumentException(candidate.getName() + " is neither sealed nor a record");
    } else if (!records.contains(candidate)) {
      addRecord(candidate);
    }
  }

  private void addRecord(Class<?> record) throws ReflectiveOperationException {
    RecordComponent[] components = record.getRecordComponents();
    Field[] indices = new Field[components.length];
    for (int i = 0; i < indices.length; i++) {
      if (components[i].getType() != int.class) {
        throw new IllegalArgumentException(
            record.getName() + "." + components[i].getName() + " is not an int");
      }
      indices[i] = record.getDeclaredField(components[i].getName());
      indices[i].setAccessible(true);
    }
    Class<?>[] ints = new Class<?>[indices.length];
    Arrays.fill(ints, int.class);
    Constructor<?> constructor = record.getDeclaredConstructor(ints);
    constructor.setAccessible(true);
    records.add(record);
    names.add(record.getSimpleName().toLowerCase(Locale.ROOT));
    fields.add(indices);
    constructors.add(constructor);
  }

  /** The name of each class, by its number. */
  public List<String> names() {
    return List.copyOf(names);
  }

  /** The number of the task's class. */
  public int classOf(T task) {
    return records.indexOf(task.getClass());
  }

  public String nameOf(T task) {
    return names.get(classOf(task));
  }

  /** The components of the task's record. */
  public int[] indices(T task) {
    Field[] components = fields.get(classOf(task));
    int[] indices = new int[components.length];
    try {
      for (int i = 0; i < indices.length; i++) {
        indices[i] = components[i].getInt(task);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("cannot read " + task, e);
    }
    return indices;
  }

  /**
   * The task of the given class and indices.
   *
   * @throws IllegalArgumentException if there is none
   */
  public T task(int taskClass, int[] indices) {
    if (taskClass < 0 || taskClass >= records.size()) {
      throw new IllegalArgumentException(type.getName() + " has no class number " + taskClass);
    }
    Object[] arguments = new Object[indices.length];
    for (int i = 0; i < indices.length; i++) {
      arguments[i] = indices[i];
    }
    try {
      return type.cast(constructors.get(taskClass).newInstance(arguments));
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "there is no task " + names.get(taskClass) + Arrays.toString(indices), e);
    }
  }
}
