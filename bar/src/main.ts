// The script of a tab's top frame.
import { remoteSession } from './driver/session';
import { connect } from './driver/wire';

const wire = /^https?:$/.test(location.protocol) && connect();
if (wire) void remoteSession(wire).request('hello', {});
