/** What is to be done when the test file has ended, last first. */
export const cleanUps = [];
