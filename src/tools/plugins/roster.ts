/** Running things by name, kept in step with what is wanted. */
export class Roster<Member extends { stop(): void }> {
  readonly #members = new Map<string, { member: Member; recipe: string }>();

  get(name: string): Member | undefined {
    return this.#members.get(name)?.member;
  }

  members(): Map<string, Member> {
    return new Map(Array.from(this.#members, ([name, { member }]) => [name, member]));
  }

  /** A member is replaced when its recipe differs. Returns whether anything changed. */
  match<Recipe>(wanted: ReadonlyMap<string, Recipe>, make: (name: string, recipe: Recipe) => Member): boolean {
    const stale = [...this.#members].filter(([name, { recipe }]) => JSON.stringify(wanted.get(name)) !== recipe);
    for (const [name, { member }] of stale) {
      member.stop();
      this.#members.delete(name);
    }
    const missing = [...wanted].filter(([name]) => !this.#members.has(name));
    for (const [name, recipe] of missing) {
      this.#members.set(name, { member: make(name, recipe), recipe: JSON.stringify(recipe) });
    }
    return stale.length + missing.length > 0;
  }

  clear(): void {
    for (const { member } of this.#members.values()) member.stop();
    this.#members.clear();
  }
}
