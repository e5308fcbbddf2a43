export const trafficTables = '';
