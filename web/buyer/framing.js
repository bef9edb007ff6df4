// Whether the page is inside a shop's own, and what that means for its cookies.

export const isFramed = parent !== window;

/** A frame on the shop's own domain keeps ordinary cookies, and one on another site does not. */
export const needsPartition = isFramed && !keepsLaxCookies();

export const COOKIE_REACH = needsPartition ? "SameSite=None; Secure; Partitioned" : "SameSite=Lax";

function keepsLaxCookies() {
  document.cookie = "sk_probe=1; Path=/; Max-Age=10; SameSite=Lax";
  return document.cookie.split("; ").includes("sk_probe=1");
}
