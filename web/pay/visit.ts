import type { PageView } from '../../src/features/payment-page/view';
import { saveFile } from '../src/files/save-file';
import { rememberToken, showLink } from './address';
import { type Api, InvalidLinkError } from './api';
import { type Problem, showInvoice, showNotice } from './show';

const QUICK_POLL_MS = 2_000;
const SLOW_POLL_MS = 10_000;
/** A card is confirmed in seconds. What takes longer, such as a direct debit, takes days. */
const QUICK_POLLS = 60;
const RETRY_DELAYS_MS = [500, 1_000, 2_000, 4_000, 8_000];
/** The visitor may stop the browser on its way to the provider, and must then be able to press Pay again. */
const LEAVING_MS = 10_000;

/** What the page knows and does while it is open. */
export class Visit {
  private view?: PageView;
  private logoUrl?: string;
  private problem?: Problem;
  private isPaying = false;
  private isEnded = false;
  private reads = 0;
  private nextPoll?: ReturnType<typeof setTimeout>;
  private leaving?: ReturnType<typeof setTimeout>;
  private readonly downloading = new Set<string>();

  /** `claimsPayment` holds until the server has checked it. From then on the server says what is being confirmed. */
  constructor(
    private readonly api: Api,
    private claimsPayment: boolean,
  ) {}

  /** Reads the invoice, and goes on doing so while anything is due. */
  async refresh(): Promise<void> {
    const read = ++this.reads;
    clearTimeout(this.nextPoll);
    try {
      const view = await this.api.view();
      if (read !== this.reads) return;
      this.view = view;
      if (!this.isDue) this.claimsPayment = false;
      if (view.seller.logoPath && this.logoUrl === undefined) void this.loadLogo(view.seller.logoPath);
      this.show();
      if (this.claimsPayment) await this.checkClaim();
      else showLink(this.api.token);
    } catch (error) {
      if (error instanceof InvalidLinkError) this.end();
      else if (!this.view) showNotice('unreachable');
    }
    if (read === this.reads && !this.isEnded) this.schedulePoll();
  }

  /** The server gives every call the same place to pay, so a lost request or reply is simply repeated. */
  async pay(): Promise<void> {
    if (this.isPaying || !this.view) return;
    rememberToken(this.view.invoiceId, this.api.token);
    this.setPaying(true);
    try {
      const { url } = await withRetries(() => this.api.startPaying());
      if (url) {
        this.leaving = setTimeout(() => this.setPaying(false), LEAVING_MS);
        location.assign(url);
      } else {
        await this.refresh();
        this.setPaying(false);
      }
    } catch (error) {
      if (error instanceof InvalidLinkError) this.end();
      else this.setPaying(false, 'cannotPay');
    }
  }

  resume(): void {
    this.setPaying(false);
    void this.refresh();
  }

  private get isDue(): boolean {
    return this.view?.state === 'due' || this.view?.state === 'overdue';
  }

  private async checkClaim(): Promise<void> {
    await this.api.reportReturn();
    // The view in hand is older than the check, and would offer the button again.
    const view = await this.api.view();
    this.view = view;
    this.claimsPayment = false;
    showLink(this.api.token);
    this.show();
  }

  private schedulePoll(): void {
    const isWaiting = !this.view || this.claimsPayment || this.view.state === 'confirming';
    if (!isWaiting && !this.isDue) return;
    const delay = isWaiting && this.reads < QUICK_POLLS ? QUICK_POLL_MS : SLOW_POLL_MS;
    this.nextPoll = setTimeout(() => document.hidden || void this.refresh(), delay);
  }

  private async download(path: string): Promise<void> {
    if (this.downloading.has(path)) return;
    this.downloading.add(path);
    try {
      const file = await this.api.file(path);
      saveFile(file, file.name);
      this.problem = undefined;
    } catch (error) {
      if (error instanceof InvalidLinkError) this.end();
      else this.problem = 'cannotDownload';
    }
    this.downloading.delete(path);
    this.show();
  }

  /** Without it, the page still has the firm's name. */
  private async loadLogo(path: string): Promise<void> {
    this.logoUrl = '';
    this.logoUrl = await this.api.file(path).then(
      (file) => URL.createObjectURL(file),
      () => undefined,
    );
    this.show();
  }

  private setPaying(isPaying: boolean, problem?: Problem): void {
    clearTimeout(this.leaving);
    this.isPaying = isPaying;
    this.problem = problem;
    this.show();
  }

  private end(): void {
    this.isEnded = true;
    showNotice('invalidLink', this.view?.language);
  }

  private show(): void {
    const { view, logoUrl, isPaying, problem } = this;
    if (!view || this.isEnded) return;
    showInvoice(this.claimsPayment ? { ...view, state: 'confirming', canPayOnline: false, howToPay: null } : view, {
      logoUrl,
      isPaying,
      problem,
      download: (path) => void this.download(path),
    });
  }
}

async function withRetries<Result>(attempt: () => Promise<Result>): Promise<Result> {
  for (const delay of RETRY_DELAYS_MS) {
    try {
      return await attempt();
    } catch (error) {
      if (error instanceof InvalidLinkError) throw error;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
  }
  return attempt();
}
