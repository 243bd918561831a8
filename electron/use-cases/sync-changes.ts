/** Looking at what a sync did or could not do, and taking it back. */
import { pictureInfo } from "../../codecs/carriers/picture.ts";
import { connectionCalls } from "../../shared/ipc/connections.ts";
import { adapterFor } from "../sync/apps/index.ts";
import { previewUndo, undoChange } from "../sync/journal/undo-change.ts";
import { connectionsOf } from "./connections.ts";
import { defineUseCase } from "./use-case.ts";

export const previewSyncUndo = defineUseCase(
  connectionCalls["connections.lookAtUndo"].input,
  ({ library }, { connection, change }) => previewUndo(library, connection, change),
);

export const undoSyncChange = defineUseCase(
  connectionCalls["connections.undo"].input,
  ({ library }, { connection, change, sides }) => undoChange(library, connection, change, sides),
);

export const pictureInApp = defineUseCase(
  connectionCalls["connections.picture"].input,
  async (studio, request) => {
    const connections = connectionsOf(studio);
    const connection = await connections.find(request.connection);
    const link = (await studio.library.get(request.persona)).links?.find(({ id }) => id === request.link);
    const session = adapterFor(connection.app).open(connection, await connections.tokenOf(connection));
    const copy = link?.key ? await session.read(link.key) : undefined;
    const bytes = copy && (await session.picture(copy));
    const mime = bytes && pictureInfo(bytes)?.mime;
    return bytes && mime ? { bytes, mime } : undefined;
  },
);
