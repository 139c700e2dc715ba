"""Sockets that outlive a request."""

import socket

from harness import ServerTest


class PersistentSockets(ServerTest):
    def test_a_connection_lasts_until_either_end_closes_it(self) -> None:
        with socket.create_server(("127.0.0.1", 0)) as listener:
            port = listener.getsockname()[1]
            use = f"$s = pfsockopen('127.0.0.1', {port}); echo stream_socket_get_name($s, false);"
            first = self.server.run(use).body
            with listener.accept()[0] as peer:
                self.assertEqual(self.server.run(use + "fclose($s);").body, first)
                self.assertEqual(peer.recv(1), b"")
            second = self.server.run(use).body
            self.assertNotEqual(second, first)
            listener.accept()[0].close()
            self.assertNotEqual(self.server.run(use).body, second)
