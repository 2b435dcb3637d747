// A BoringSSL server on its default settings, which answers every request with a short page.
// BoringSSL's own tool listens on every interface, so this one is handed its socket instead.
//
// Usage: boringssl_server CERTIFICATE KEY, with a listening socket as standard input.

#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include <openssl/err.h>
#include <openssl/ssl.h>

#ifndef OPENSSL_IS_BORINGSSL
#error "these are not BoringSSL's headers"
#endif

static void serve(SSL_CTX *context, int connection) {
    static const char page[] = "HTTP/1.0 200 OK\r\nContent-Length: 9\r\n\r\nBoringSSL";
    char request[4096];
    SSL *tls = SSL_new(context);
    if (tls && SSL_set_fd(tls, connection) && SSL_accept(tls) == 1 &&
        SSL_read(tls, request, sizeof request) > 0) {
        SSL_write(tls, page, sizeof page - 1);
        SSL_shutdown(tls);
    }
    ERR_print_errors_fp(stdout);
    fflush(stdout);
    SSL_free(tls);
}

int main(int count, char **arguments) {
    signal(SIGPIPE, SIG_IGN);
    SSL_CTX *context = SSL_CTX_new(TLS_method());
    if (count != 3 || !context || !SSL_CTX_use_certificate_chain_file(context, arguments[1]) ||
        !SSL_CTX_use_PrivateKey_file(context, arguments[2], SSL_FILETYPE_PEM)) {
        fputs("usage: boringssl_server CERTIFICATE KEY, both in PEM\n", stderr);
        return 2;
    }
    for (int connection; (connection = accept(STDIN_FILENO, NULL, NULL)) >= 0; close(connection)) {
        serve(context, connection);
    }
    perror("accept");
    return 1;
}
