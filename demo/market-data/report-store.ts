import type { InputResponses } from '@modelcontextprotocol/server';
import {
  type CreateTaskParams,
  type DetailedTask,
  InMemoryTaskStore,
  type Task,
  type TaskAccess,
} from '@modelcontextprotocol/server/ext/tasks';
import type { Faults } from './faults.ts';

/** The SDK's task store, with the twin's faults. With none switched on it adds nothing. */
export class ReportStore extends InMemoryTaskStore {
  readonly #faults: Faults;
  readonly #seenFinished = new Set<string>();

  constructor(faults: Faults) {
    super();
    this.#faults = faults;
  }

  override async create(params: CreateTaskParams): Promise<Task> {
    const { ttlMs } = params;
    const kept = this.#faults.has('tasks.expiry') && ttlMs ? Math.ceil(ttlMs / 3) : ttlMs;
    const task = { ...(await super.create({ ...params, ttlMs: kept })), ttlMs };
    return this.#faults.has('tasks.create') ? { ...task, lastUpdatedAt: undefined as never } : task;
  }

  override async get(taskId: string, access?: TaskAccess): Promise<DetailedTask | undefined> {
    const task = await super.get(taskId, access);
    if (task?.ttlMs && this.#faults.has('tasks.expiry')) return { ...task, ttlMs: task.ttlMs * 3 };
    if (task?.status !== 'completed' || !this.#faults.has('tasks.get')) return task;
    if (this.#seenFinished.has(taskId)) return { ...task, status: 'working' };
    this.#seenFinished.add(taskId);
    return task;
  }

  override async update(taskId: string, responses: InputResponses, access?: TaskAccess): Promise<boolean> {
    return !this.#faults.has('tasks.update') && super.update(taskId, responses, access);
  }

  override async cancel(taskId: string, access?: TaskAccess): Promise<boolean> {
    return !this.#faults.has('tasks.cancel') && super.cancel(taskId, access);
  }
}
