import { readAddress } from './address';
import { Api } from './api';
import { byId } from './dom';
import { showNotice } from './show';
import { Visit } from './visit';

const { token, claimsPayment } = readAddress();

// To a browser, another invoice's link is only another place on this page.
addEventListener('hashchange', () => location.reload());

if (token) {
  const visit = new Visit(new Api(token), claimsPayment);
  byId('pay').addEventListener('click', () => void visit.pay());
  // Back may bring the page out of the browser's cache, just as it was left.
  addEventListener('pageshow', ({ persisted }) => persisted && visit.resume());
  addEventListener('online', () => void visit.refresh());
  document.addEventListener('visibilitychange', () => document.hidden || void visit.refresh());
  void visit.refresh();
} else if (new URLSearchParams(location.search).has('invoice')) {
  // A bank's app may come back in another tab, which has never seen the link.
  showNotice(claimsPayment ? 'thanks' : 'openAgain');
} else {
  showNotice('invalidLink');
}
